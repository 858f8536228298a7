"""Loads the pretrained encoder, and checks that it is the one that the adapters were made for."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from transformers import AutoModelForQuestionAnswering, AutoTokenizer
from transformers.utils import logging

_SAMPLE_STRIDE = 257
REVISIONS = {"deepset/tinyroberta-squad2": "12b287c9df677e28b07f0a023850dba68c997dbf"}
"""The adapters fit only the weights that they were trained on, whatever changes upstream."""


def load_base(name: str | Path) -> tuple[Any, Any]:
    """The tokenizer and the SQuAD model, from a folder, the cache or else Hugging Face."""
    revision = REVISIONS.get(str(name), "main")
    with _quiet():
        for cached in (True, False):
            try:
                source: dict[str, Any] = {"revision": revision, "local_files_only": cached}
                model = AutoModelForQuestionAnswering.from_pretrained(name, **source)
                tokenizer = AutoTokenizer.from_pretrained(name, **source)
                # After an interrupted download, transformers makes an empty one and says nothing.
                if 2 * len(tokenizer) < model.config.vocab_size:
                    raise OSError(f"The tokenizer of {name} is missing.")
                return tokenizer, _in_memory(model)
            except OSError as error:
                failure = error
    raise OSError(
        f"The base encoder {name} is not in the cache and could not be downloaded. On a machine "
        f"that reaches huggingface.co, run `hf download {name} --revision {revision}` and copy "
        "its cache folder here, or save the pipeline there with `nlp.to_disk(folder)` and load "
        "that folder."
    ) from failure


def _in_memory(model: Any) -> Any:
    """Copy the weights out of their mapped file. Their alignment there differs from file to file,
    which changes the rounding of matrix products, and with it the int8 scales.
    """
    for weight in model.parameters():
        weight.data = weight.data.float().clone()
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
