"""Saving and loading: each component is a folder with `settings.json`, and perhaps weights."""

import json
from collections.abc import Iterable, Mapping
from operator import gt
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import srsly
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

PIPELINE_FORMAT = 2
_SETTINGS, _WEIGHTS = "settings.json", "weights.safetensors"


class Stored:
    """spaCy's four serialisation methods, from `save` and `restore`."""

    cfg: dict[str, Any]

    def save(self, folder: Path, exclude: Iterable[str]) -> None:
        """Write whatever is not in `cfg`."""

    def restore(self, folder: Path, version: int) -> None:
        """Read it again from that format, with `cfg` in place."""

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        folder = Path(path)
        folder.mkdir(parents=True, exist_ok=True)
        self.save(folder, exclude)
        srsly.write_json(folder / _SETTINGS, {"format": PIPELINE_FORMAT, **self.cfg})

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        settings = json.loads((Path(path) / _SETTINGS).read_text(encoding="utf8"))
        if (version := settings.pop("format")) > PIPELINE_FORMAT:
            raise ValueError(
                f"The pipeline at {path} is in format {version}, and this version of spacy_drop "
                f"reads up to format {PIPELINE_FORMAT}. Upgrade en_drop_reasoner."
            )
        self.cfg = settings
        self.restore(Path(path), version)
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        with TemporaryDirectory() as name:
            self.to_disk(name, exclude=exclude)
            files = sorted(path for path in Path(name).rglob("*") if path.is_file())
            data: bytes = srsly.msgpack_dumps(
                {path.relative_to(name).as_posix(): path.read_bytes() for path in files}
            )
            return data

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        with TemporaryDirectory(ignore_cleanup_errors=True) as name:
            folder = Path(name).resolve()
            for relative, content in srsly.msgpack_loads(data).items():
                path = (folder / relative).resolve()
                if not path.is_relative_to(folder):
                    raise ValueError(
                        f"These bytes are not a saved component: they name {relative}."
                    )
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            return self.from_disk(folder)


def save_weights(network: nn.Module, folder: Path, exclude: Iterable[str]) -> None:
    """Exclude "precision" to write them in half the bytes."""
    dtype = torch.float16 if "precision" in exclude else torch.float32
    weights = {
        name: own.to("cpu", dtype).contiguous() for name, own in network.state_dict().items()
    }
    save_file(weights, folder / _WEIGHTS)


def load_weights(network: nn.Module, folder: Path, version: int) -> None:
    """Format 1 lacks the parts that see structure, and has one that scored sentences."""
    weights = load_file(folder / _WEIGHTS)
    if version == 1:
        weights = {name: own for name, own in weights.items() if not name.startswith("relevance.")}
    elif missing := network.state_dict().keys() - weights.keys():
        raise ValueError(f"The weights in {folder} lack {min(missing)}.")
    inherit(network, weights)


def inherit(network: nn.Module, weights: Mapping[str, Tensor]) -> None:
    """Take the weights of the same network, or of a smaller one. New parts have no effect."""
    own = network.state_dict()
    for name, weight in weights.items():
        if name not in own or any(map(gt, weight.shape, own[name].shape)):
            raise ValueError(f"The saved weight {name} does not fit the model in the config.")
        own[name][tuple(map(slice, weight.shape))] = weight
