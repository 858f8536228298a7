"""The signs in a result that go into its confidence."""

import pytest

from spacy_drop.nn.structure import Structure
from spacy_drop.pipeline.plausibility import signs
from spacy_drop.problems.problem import read_problem
from spacy_drop.programs.interpreter import run
from spacy_drop.programs.leaves import value_of
from spacy_drop.programs.trees import parse

PASSAGE = """We hired 7 cooks and 0 drivers for $90.

| Shop | Staff | Vans |
|---|---|---|
| Ely | 12 | 3 |
| Rye | 20 | 4 |"""
FLAGS = ("odd", "idle", "negative", "unit_as_asked", "scattered", "ragged", "column_unasked")


@pytest.mark.parametrize(
    ("question", "program", "picks", "expected"),
    [
        ("How many staff in all?", "sum(numbers)", [(12, 20)], set()),
        ("How many staff and vans?", "sum(numbers)", [(12, 4)], {"ragged"}),
        ("How many staff has Ely?", "number", [(3,)], {"column_unasked"}),
        ("How many cooks?", "ratio(number, number)", [(7,), (90,)], {"odd"}),
        ("How many were hired?", "add(number, number)", [(7,), (0,)], {"idle"}),
        ("Staff left?", "subtract(number, number)", [(7,), (12,)], {"negative", "scattered"}),
        ("The cost in dollars?", "number", [(90,)], {"unit_as_asked"}),
    ],
)
def test_signs(question, program, picks, expected):
    problem = read_problem(question, PASSAGE)

    def pick(leaf, place, _):
        return [
            (1.0, value_of(leaf, [n for n in problem.numbers if n.value in picks[place]], problem))
        ]

    found = signs(run(parse(program), pick)[0], Structure(problem))
    assert {name for name in FLAGS if found[name]} == expected
