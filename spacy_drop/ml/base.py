"""Loads the pretrained encoder, and checks that it is the one that the adapters were made for."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForQuestionAnswering, AutoTokenizer
from transformers.utils import logging

_SAMPLE_STRIDE = 257
REVISIONS = {"deepset/tinyroberta-squad2": "12b287c9df677e28b07f0a023850dba68c997dbf"}
"""The adapters fit only the weights that they were trained on, whatever changes upstream."""


def load_base(name: str | Path) -> tuple[Any, Any]:
    """The tokenizer and the SQuAD model, from a folder, the cache or else Hugging Face.

    The model has its `fingerprint` as an attribute.
    """
    revision = REVISIONS.get(str(name), "main")
    with _quiet():
        for cached in (True, False):
            try:
                source: dict[str, Any] = {"revision": revision, "local_files_only": cached}
                model = _model(name, source)
                tokenizer = AutoTokenizer.from_pretrained(name, **source)
                # After an interrupted download, transformers makes an empty one and says nothing.
                if 2 * len(tokenizer) < model.config.vocab_size:
                    raise OSError(f"The tokenizer of {name} is missing.")
                return tokenizer, model
            except OSError as error:
                failure = error
    raise OSError(
        f"The base encoder {name} is not in the cache and could not be downloaded. On a machine "
        f"that reaches huggingface.co, run `hf download {name} --revision {revision}` and copy "
        "its cache folder here, or save the pipeline there with `nlp.to_disk(folder)` and load "
        "that folder."
    ) from failure


def _model(name: str | Path, source: Mapping[str, Any]) -> Any:
    """The weights are mapped from their file, and take memory only once they are read.

    Answering reads few of them, and the fingerprint all, so that has a mapping of its own.
    """
    load = partial(
        AutoModelForQuestionAnswering.from_pretrained, name, dtype=torch.float32, **source
    )
    known, model = fingerprint(load()), load()
    model.fingerprint = known
    if Path(name).is_dir():  # Unlike the cache's files, a user's may be written over.
        for weight in model.parameters():
            weight.data = weight.data.clone()
    return model


def save_base(tokenizer: Any, model: Any, folder: Path) -> None:
    with _quiet():
        tokenizer.save_pretrained(folder)
        model.save_pretrained(folder)


def fingerprint(model: Any) -> str:
    """A hash of a sample from every weight. Any fine-tuning changes it, and it is quick."""
    digest = hashlib.sha256()
    for _, weight in sorted(model.named_parameters()):
        digest.update(weight.detach().flatten()[::_SAMPLE_STRIDE].cpu().numpy().tobytes())
    return digest.hexdigest()[:16]


@contextmanager
def _quiet() -> Iterator[None]:
    shown = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        if shown:
            logging.enable_progress_bar()
