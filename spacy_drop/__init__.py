"""Discrete reasoning over text, for spaCy. `docs/usage.md` lists the public interface."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .records import Alternative, Evidence, Reasoning, Step

if TYPE_CHECKING:
    from .api import add_to, ask
    from .decomposition.templates import Template
    from .extensions import register_extensions
    from .files.documents import extract
    from .rendering import render

__all__ = [
    "Alternative",
    "Evidence",
    "Reasoning",
    "Step",
    "Template",
    "add_to",
    "ask",
    "extract",
    "register_extensions",
    "render",
]
_HOMES = {
    "Template": "decomposition.templates",
    "add_to": "api",
    "ask": "api",
    "extract": "files.documents",
    "register_extensions": "extensions",
    "render": "rendering",
}


def __getattr__(name: str) -> Any:
    # On first use, so that `spacy-drop --help` does not wait for torch.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
