"""Read a text's layout: headings, paragraphs, lists, fields and tables."""

from spacy_drop.document.parts import Cell, Segment, SegmentKind
from spacy_drop.document.reading import Document, read_document

__all__ = ["Cell", "Document", "Segment", "SegmentKind", "read_document"]
