"""Read documents into text that keeps their headings, lists and tables, as Markdown."""

from .reading import SUFFIXES, FileText, read_file

__all__ = ["SUFFIXES", "FileText", "read_file"]
