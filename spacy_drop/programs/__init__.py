"""Typed programs: their operations, and their exact evaluation. See `docs/programs.md`."""

from . import arithmetic, chronology, comparison, deadlines, reading, selection  # noqa: F401
