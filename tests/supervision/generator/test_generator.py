import re

import pytest

from spacy_drop.supervision.generator import generate
from spacy_drop.supervision.written import Rejected, read_written

OPERATIONS = """number date span things numbers dates sum mean max min second_max second_min
    third_max third_min count above below at_least at_most between difference subtract complement
    ratio product share percent_of percent_change larger smaller earlier later exceeds falls_below
    before after years_between months_between weeks_between days_between age years_spanned
    days_spanned earliest latest relocate unanswerable"""


@pytest.fixture(scope="module")
def blocks() -> list[str]:
    return list(generate(seed=0, passages=1000))


def questions(blocks: list[str]) -> list[list[str]]:
    return [line.split(" | ") for block in blocks for line in block.splitlines()[1:]]


def test_a_seed_fixes_the_output(blocks: list[str]) -> None:
    assert list(generate(seed=0, passages=30)) == blocks[:30]
    assert not set(generate(seed=1, passages=30)) & set(blocks)


def test_a_block_is_a_short_passage_and_up_to_three_questions(blocks: list[str]) -> None:
    for block in blocks:
        assert re.fullmatch(r"P .+\n(Q .+\n){1,3}", block)
        assert not re.search(r"[<>\[\]#]", block)
        passage = re.sub(r"\{\w+ ", "", block.splitlines()[0].removeprefix("P "))
        assert 20 <= len(passage.split()) <= 80


def test_every_program_gives_the_generators_own_answer(blocks: list[str]) -> None:
    results = read_written("".join(blocks[:400]))
    assert [result for result in results if isinstance(result, Rejected)] == []


def test_every_operation_is_covered(blocks: list[str]) -> None:
    programs = " ".join(program for _, program, _ in questions(blocks))
    assert set(re.findall(r"(\w+)\(", programs)) == set(OPERATIONS.split())


def test_a_few_questions_are_to_be_declined(blocks: list[str]) -> None:
    answers = [answer for _, _, answer in questions(blocks)]
    assert 0.05 < answers.count("-") / len(answers) < 0.09
