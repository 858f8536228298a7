"""What spaCy's entry points import: every factory, model, reader and optimiser of ours."""

from . import pipeline
from .training import corpus, optimizer

__all__ = ["corpus", "optimizer", "pipeline"]
