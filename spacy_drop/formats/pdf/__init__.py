"""Read a PDF. pdfplumber gives words and rules, and the structure is found from their places."""

from .document import read

__all__ = ["read"]
