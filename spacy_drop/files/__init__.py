"""Read users' files of questions, and write the answers beside their own columns."""

from .answering import Answerer
from .columns import Columns
from .predicting import Summary, predict_file
from .reading import read_rows
from .rows import Row

__all__ = ["Answerer", "Columns", "Row", "Summary", "predict_file", "read_rows"]
