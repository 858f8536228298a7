"""A seeded generator of short passages with questions, programs and groundings."""

from .blocks import generate

__all__ = ["generate"]
