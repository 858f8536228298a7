"""What the encoder is shown of a long document, and what stands for the rest."""

import random

import pytest

from spacy_drop.document import read_document
from spacy_drop.problems.shortlist import WHOLE, Shortlister
from spacy_drop.programs.leaves import value_of

PROSE = [
    "The river rises in the hills and runs for 84 miles to the sea.",
    "A chapel was built on the green in 1742, and 35 families paid for its bell.",
    "Owls hunt at dusk, and a pair may take 1,200 voles in a season.",
]
TABLE = (
    "## Costs\n\n| Item | 2023 | 2024 |\n|---|---|---|\n| Wages | 310 | 350 |\n| Rent | 40 | 44 |"
)


def prose(paragraphs, seed=0):
    rng = random.Random(seed)
    return [" ".join(rng.choices(PROSE, k=4)) for _ in range(paragraphs)]


def shown(question, *blocks):
    problem = Shortlister(read_document("\n\n".join(blocks)))(question)
    return " ".join(sentence.of(problem.text) for sentence in problem.sentences[:-1])


def test_a_short_document_is_shown_whole():
    assert shown("Who?", *prose(3)) == " ".join(prose(3))


@pytest.mark.parametrize("before", [0, 17, 60])
def test_a_table_is_found_anywhere_with_its_heading_and_header(before):
    text = shown("What were wages in 2024?", *prose(before), TABLE, "## Other", *prose(60 - before))
    assert all(words in text for words in ("Costs", "Item | 2023", "Wages | 310", "Rent | 40"))
    assert len(text) < WHOLE


def test_parts_that_are_pages_apart_are_both_shown_in_order():
    june, july = "The depot shipped 412 pallets in June.", "In July 367 pallets left."
    text = shown("How many more pallets in June than in July?", june, *prose(50), july, *prose(9))
    assert 0 <= text.index(june) < text.index(july)


def test_a_page_on_one_subject_is_shown_whole_and_without_its_neighbours():
    page = [
        "The depot shipped 412 pallets in June. Pallets leave the depot by lorry.",
        "A lorry takes 26 pallets, and the depot has nine lorries.",
        "Two lorries were off the road, so the depot hired another lorry.",
    ]
    text = shown("How many pallets were shipped?", "# Owls", *prose(70), *page, *prose(90, 1))
    assert text == " ".join(page)


def test_a_heading_from_far_back_is_shown_if_the_question_names_it():
    fact = "The depot shipped 412 pallets."
    assert "Leeds" in shown("How many pallets in Leeds?", "# Leeds", *prose(70), fact)
    assert "Leeds" not in shown("How many pallets?", "# Leeds", *prose(70), fact)


@pytest.mark.parametrize("question", ["?", "How many?", "What of zebras?"])
def test_a_question_that_matches_nothing_is_still_shown_something(question):
    assert 0 < len(shown(question, *prose(50))) < WHOLE


@pytest.mark.parametrize(
    ("question", "towns"), [("Total amount?", "Ely Rye"), ("Rye total?", "Rye")]
)
def test_a_pick_in_a_sample_of_a_long_table_stands_for_all_the_like_rows(question, towns):
    rng = random.Random(0)
    rows = [(rng.choice(["Ely", "Rye"]), rng.randint(100, 999)) for _ in range(500)]
    lines = "\n".join(f"| {town} | {amount} |" for town, amount in rows)
    problem = Shortlister(read_document(f"| Town | Amount |\n|---|---|\n{lines}"))(question)
    assert len(problem.numbers) < 100
    picked = [n for n in problem.numbers if any(t in problem.label(n) for t in towns.split())]
    values = [member.value for member in value_of("numbers", picked, problem).members]
    assert values == [amount for town, amount in rows if town in towns]


@pytest.mark.parametrize("order", [1003, 1090, 9000])
def test_any_row_of_a_very_long_table_is_found_by_its_key(order):
    rows = [f"| {number} | Leeds | {number % 90} |" for number in range(1001, 13_000)]
    table = "\n".join(["| Order | Town | Net amount |", "|---|---|---|", *rows])
    assert f"{order} | Leeds" in shown(f"What is the net amount of order {order}?", table)


@pytest.mark.parametrize("has_sets", [False, True])
def test_narrowing_keeps_the_evidence_with_its_header_and_cuts_no_set(has_sets):
    rows = [f"| Shop {name} | {size} |" for size, name in enumerate("ABCDEFGHIJKLMNOPQRSTUVWXYZ")]
    table = "\n".join(["| Place | Staff |", "|---|---|", *rows])
    shortlister = Shortlister(read_document("\n\n".join([*prose(3), table, "Ada runs them."])))
    whole = shortlister("  Who lives near the  river?")
    evidence = [number for number in whole.numbers if number.value == 20]
    narrow = shortlister.narrowed(whole, evidence, has_sets)
    text = " ".join(sentence.of(narrow.text) for sentence in narrow.sentences)
    assert all(words in text for words in ("Place | Staff", "Shop U | 20", "The river rises"))
    assert len(narrow.shown) < len(whole.shown) and ("Shop B" in text) == has_sets
    assert narrow.cleaned_question == whole.cleaned_question
