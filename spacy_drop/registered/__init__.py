"""What spaCy's entry points import: every factory, model, reader and optimiser of ours.

spaCy imports this in every program that makes a pipeline, ours or not. So each function here
imports what it builds only when it is called.
"""

from ..training import corpus, optimizer
from . import models, pipeline

__all__ = ["corpus", "models", "optimizer", "pipeline"]
