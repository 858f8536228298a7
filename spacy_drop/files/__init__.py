"""Read users' files of questions and their folders of documents, and write the answers."""

from .answering import Answerer
from .columns import Columns
from .extracting import extract_folder
from .predicting import predict_file
from .reading import read_rows
from .rows import Row
from .running import Summary

__all__ = ["Answerer", "Columns", "Row", "Summary", "extract_folder", "predict_file", "read_rows"]
