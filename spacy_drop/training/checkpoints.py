"""Saves a pipeline without its base encoder, and with it the state that training resumes from."""

import hashlib
import os
import shutil
from pathlib import Path

import srsly
import torch
from safetensors.torch import load_file, save_file
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from thinc.api import Optimizer, torch2xp, xp2torch

from ..credits import as_saved
from ..pipeline.storage import Stored

_STATE = "optimizer.safetensors"


def save_trained(nlp: Language, folder: Path, half: bool = False) -> None:
    """A folder for `spacy.load` that holds only what was trained, in `half` precision or full."""
    folder.mkdir(parents=True, exist_ok=True)
    # Where the data lay is of no use elsewhere.
    nlp.config.merge({"paths": {"train": "", "dev": ""}}).to_disk(folder / "config.cfg")
    srsly.write_json(folder / "meta.json", as_saved(nlp.meta))
    nlp.tokenizer.to_disk(folder / "tokenizer", exclude=["vocab"])  # type: ignore[union-attr]
    for name, component in nlp.components:
        if isinstance(component, Stored):
            component.to_disk(folder / name, exclude=["base", *["precision"] * half])


def load_trained(nlp: Language, folder: Path) -> None:
    for name, component in nlp.components:
        if isinstance(component, Stored):
            component.from_disk(folder / name)


def claim(output: Path, nlp: Language, corpus: Path, new_examples: bool) -> None:
    """Note which model and examples `output` is for, and refuse to resume it with others."""
    model = hashlib.sha256(srsly.json_dumps(nlp.config["components"], sort_keys=True).encode())
    examples = hashlib.sha256()
    for source in sorted(corpus.glob("*.jsonl")):
        examples.update(source.read_bytes())
    note, recipe = output / "recipe.sha256", f"{model.hexdigest()}\n{examples.hexdigest()}\n"
    kept = model.hexdigest() if new_examples else recipe
    if latest(output) and note.exists() and not note.read_text().startswith(kept):
        raise ValueError(
            f"The checkpoint in {output} is of another model or corpus. Delete that folder to "
            "start over, or train into a new one with --start-from to keep its weights."
        )
    output.mkdir(parents=True, exist_ok=True)
    note.write_text(recipe)


def latest(output: Path) -> Path | None:
    return max(output.glob("step-*"), key=step_of, default=None)


def step_of(checkpoint: Path) -> int:
    return int(checkpoint.name.removeprefix("step-"))


def save_checkpoint(nlp: Language, optimizer: Optimizer, output: Path, step: int) -> None:
    """Atomically: a kill at any moment leaves a whole checkpoint, the old one or the new."""
    partial, names = output / "partial", _owners(nlp)
    shutil.rmtree(partial, ignore_errors=True)
    save_trained(nlp, partial)
    state = {
        f"{kind}/{names[owner]}/{weight}": xp2torch(array).cpu()
        for kind in ("mom1", "mom2")
        for (owner, weight), array in getattr(optimizer, kind).items()
    }
    for (owner, weight), updates in optimizer.nr_update.items():
        state[f"nr_update/{names[owner]}/{weight}"] = torch.tensor(updates)
    save_file(state, partial / _STATE)
    older = list(output.glob("step-*"))
    os.replace(partial, output / f"step-{step}")
    for checkpoint in older:
        shutil.rmtree(checkpoint)


def load_checkpoint(nlp: Language, optimizer: Optimizer, checkpoint: Path) -> None:
    load_trained(nlp, checkpoint)
    owners = {name: owner for owner, name in _owners(nlp).items()}
    device = nlp.get_pipe("drop_encoder").model.network.hint_offsets.device  # type: ignore[attr-defined]
    for path, tensor in load_file(checkpoint / _STATE).items():
        kind, name, weight = path.split("/")
        value = int(tensor) if kind == "nr_update" else torch2xp(tensor.to(device).clone())
        getattr(optimizer, kind)[owners[name], weight] = value


def _owners(nlp: Language) -> dict[int, str]:
    """Thinc keys its optimiser by ids that differ from process to process. Names do not."""
    return {
        shim.id: name
        for name, component in nlp.components
        if isinstance(component, TrainablePipe)
        for node in component.model.walk()
        for shim in node.shims
    }
