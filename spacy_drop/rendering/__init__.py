"""The reasoning as self-contained HTML, in the spirit of displaCy."""

from .page import Html, render

__all__ = ["Html", "render"]
