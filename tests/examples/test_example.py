"""Examples through their files, and the excerpts of them that training shows."""

import json

import pytest

from spacy_drop.examples import TrainingExample, excerpt_of
from spacy_drop.supervision.written import read_written

FILLER = "\n\n".join(f"Owl {n} hunts at dusk, and takes {1200 + n} voles." for n in range(120))
WRITTEN = f"""P <<<
The  depot’s crew &amp; clerks shipped 412&#160;pallets in June.

{FILLER}

## Costs

| Site | Staff | Cost |
|:---|---:|---:|
| **Leeds**   |   14 |  410 |
| York        |    9 |  300 |

It shipped 367 pallets in July.
>>>
Q How  many more in {{A June}} than in {{B July}}? | difference("412", "367") | 45
Q Cost a head at York? | ratio("300", cell("York", "Staff")) | 33.33
Q Which site costs most? | relocate(max(column("Cost")), "Leeds") | Leeds
Q What do 25 of Leeds’s cost? | product("do {{25}}", "410") | 10250
Q Which sites are there? | things("Leeds" "York") | Leeds ; York
Q How many in {{! August}}? | number(?) | -
"""


@pytest.fixture(params=range(6), scope="module")
def example(request):
    return list(read_written(WRITTEN))[request.param]


def result(example, problem):
    outcome = example.groundings[0].replay(problem, example.pointers)
    return outcome.value.parts if outcome.value else outcome.declined


def test_a_round_trip_keeps_the_offsets_and_the_answer(example):
    data = json.loads(json.dumps(example.to_dict()))
    copy = TrainingExample.from_dict(data)
    assert copy.to_dict() == data
    assert result(copy, copy.problem) == result(example, example.problem)
    assert (copy.pointers, copy.unmatched) == (example.pointers, example.unmatched)


def test_a_files_offsets_are_into_the_text_as_given():
    given = next(read_written(WRITTEN)).as_given()
    text = f"{given.passage}\n{given.question}"
    assert [at.of(text) for at in given.groundings[0].evidence()] == ["412", "367"]
    assert [at.of(text) for at in given.pointers] == ["June", "July"]


@pytest.mark.parametrize("budget", [None, 300, 1000])
def test_an_excerpt_is_short_and_gives_the_same_answer(example, budget):
    for seed in range(3):
        excerpt = excerpt_of(example, budget, seed)
        assert result(excerpt.example, excerpt.problem) == result(example, example.problem)
        assert sum(s.end - s.start for s in excerpt.problem.sentences) < 2 * (budget or 2000)


def test_a_cell_comes_with_its_header_and_heading():
    problem = excerpt_of(list(read_written(WRITTEN))[1], 10, 0).problem
    text = " ".join(sentence.of(problem.text) for sentence in problem.sentences)
    assert "Costs" in text and "Site | Staff | Cost" in text


def test_the_seed_chooses_the_distractors():
    example = next(read_written(WRITTEN))
    first, again, other = (excerpt_of(example, 600, seed).problem.shown for seed in (0, 0, 1))
    assert first == again != other


def test_a_pick_that_is_no_mention_is_dropped_and_not_shifted():
    data = next(read_written(WRITTEN)).to_dict()
    _, picks, _ = data["groundings"][0]
    picks[0][0] = [[[0, 3]]]
    assert excerpt_of(TrainingExample.from_dict(data), None, 0) is None
