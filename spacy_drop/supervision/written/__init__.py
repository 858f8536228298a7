"""Reads examples in the format of `docs/written-examples.md`, and checks each by running it."""

from .checking import example_of, read_written
from .lines import Rejected, Written, parse_written

__all__ = ["Rejected", "Written", "example_of", "parse_written", "read_written"]
