"""Read questions with their gold answers from the files of data sets."""

from .items import Answer, AnswerType, Item, Metric, Page, is_subtraction
from .lines import SPAN_SEPARATOR
from .nested import drop_answer, nested_questions
from .reading import read_items, read_json, read_text
from .sampling import sample

__all__ = [
    "SPAN_SEPARATOR",
    "Answer",
    "AnswerType",
    "Item",
    "Metric",
    "Page",
    "drop_answer",
    "is_subtraction",
    "nested_questions",
    "read_items",
    "read_json",
    "read_text",
    "sample",
]
