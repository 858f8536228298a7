"""Tables 1 and 2 of the question-aware paper: the trained pipeline on the six-type test set."""

from collections.abc import Sequence

from spacy.language import Language

from ...datasets import Item, read_items
from ..scoring import answer_all
from .study import MissingData, Study
from .table import Cell, Table, percent

Scores = dict[str, list[Cell]]
"""The number of questions, F1 and EM, for "all" and for each type."""
_PAPER: dict[str, tuple[Cell, ...]] = {
    "all": (80.4, 76.6, 77.4, None),
    "date-compare": (86.0, None, 82.6, 85.2),
    "date-difference": (78.6, None, 75.4, 72.5),
    "number-compare": (90.1, None, 92.7, 85.1),
    "extract-number": (90.1, None, 86.1, 80.7),
    "count": (61.8, None, 55.7, 61.6),
    "extract-argument": (73.2, None, 69.7, 66.6),
}
_PAPER_COLUMNS = ("Paper F1", "Paper EM", "Original NMN F1", "MTMSN F1")
TYPES = tuple(name for name in _PAPER if name != "all")


def tables(study: Study) -> list[Table]:
    items = questions(study)
    ours = scores(study.nlp, items)
    return [
        Table(
            "The six-type subset",
            ("Questions", "F1", "EM", *_PAPER_COLUMNS),
            {name: (*ours[name], *theirs) for name, theirs in _PAPER.items()},
            "The last four columns are from Tables 1 and 2 of Guo et al., who trained on 19,500 "
            "questions of these types for 24 hours on a GPU. Ours is one pipeline for all of DROP.",
        )
    ]


def questions(study: Study) -> list[Item]:
    path = study.extra("nmn_subset_test")
    if not (items := read_items(path)):
        raise MissingData(f"{path} has no questions.")
    return study.sample(items)


def scores(nlp: Language, items: Sequence[Item]) -> Scores:
    scored = [one for one, _ in answer_all(nlp, items)]
    groups = {name: [s for s in scored if name in ("all", s.item.tag)] for name in _PAPER}
    return {
        name: [len(group), percent(s.f1 for s in group), percent(s.em for s in group)]
        for name, group in groups.items()
    }
