"""The shipped pipeline's answers, steps and limits."""

import dataclasses
import json
import random
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from itertools import permutations
from pathlib import Path

import pytest

import spacy_drop
from spacy_drop.supervision.written import Written, parse_written
from spacy_drop.text.scan import scan

WRITTEN = Path(__file__).parents[2] / "assets" / "written"
PASSAGE = "The depot shipped 412 pallets in June and 367 in July."
QUESTION = "How many more pallets did it ship in June than in July?"
LOSSES = "Item | 2024 | 2023\nRevenue | 900 | 750\nNet loss | (120) | (310)"
FILLER = [
    "The river rises in the hills and runs for 84 miles to the sea.",
    "A chapel was built on the green in 1742, and 35 families paid for its bell.",
    "Critics praised the second novel, which sold 9,000 copies.",
    "Owls hunt at dusk, and a pair may take 1,200 voles in a season.",
]


def filler(sentences, seed=0):
    return " ".join(random.Random(seed).choices(FILLER, k=sentences))


def answer(nlp, passage, question):
    return spacy_drop.ask(nlp, passage, [question])[0]


@pytest.mark.parametrize(
    ("passage", "question", "expected"),
    [
        (PASSAGE, "How many pallets did it ship in July?", "367"),
        (PASSAGE, "How many pallets did it ship in June and July combined?", "779"),
        (PASSAGE, "Did it ship fewer pallets in June or July?", "July"),
        (
            "Of the seats, 64.5% were sold online.",
            "What percent of seats were not sold online?",
            "35.5",
        ),
        ("The tour stopped in Oslo, Riga and Bern.", "How many cities did the tour stop in?", "3"),
        (
            "The dam opened in 1961. The bridge had opened in 1938.",
            "Which opened first, the dam or the bridge?",
            "the bridge",
        ),
        (
            "The strike began on 25 February 2020 and ended on 3 March 2020.",
            "How many days did the strike last?",
            "7",
        ),
        (
            "Sales were $1.2bn and costs were $300 million.",
            "How much higher were sales than costs?",
            "900000000",
        ),
        (LOSSES, "Was the net loss smaller in 2024 than in 2023?", "yes"),
        (LOSSES, "Was the net loss larger in 2024 or 2023?", "2023"),
        ("The prize went to Orla, a potter from Cork.", "Who won the prize?", "Orla"),
    ],
)
def test_kinds_of_question(nlp, passage, question, expected):
    assert answer(nlp, passage, question)._.answer == expected


def test_each_component_leaves_its_result(nlp):
    doc = nlp(f"{PASSAGE} {QUESTION}")
    assert doc._.question == QUESTION
    assert doc._.template["name"] == "difference(number(find(A)), number(find(B)))"
    assert ["June" in doc._.pointers["entities"][0], "July" in doc._.pointers["entities"][1]] == [
        True,
        True,
    ]
    assert doc._.subquestions == [f"How many pallets did it ship in {m}?" for m in ("June", "July")]
    assert [sub["answer"]["text"][:3] for sub in doc._.subanswers] == ["412", "367"]
    assert doc._.program["candidates"][0]["parts"] == ["45"]


def test_the_reasoning(nlp):
    reasoning = nlp(f"{PASSAGE} {QUESTION}")._.reasoning
    assert (reasoning.parts, reasoning.value, reasoning.unit) == (("45",), Decimal(45), "pallets")
    assert [(s.operation, s.result) for s in reasoning.steps] == [
        ("number", "412"),
        ("number", "367"),
        ("difference", "45"),
    ]
    assert reasoning.declined is None and 0.5 < reasoning.confidence <= 1
    assert spacy_drop.Reasoning.from_dict(json.loads(json.dumps(reasoning.to_dict()))) == reasoning
    with pytest.raises(dataclasses.FrozenInstanceError):
        reasoning.confidence = 1


def test_redoing_the_steps_from_their_evidence_gives_the_answer(nlp):
    redo = {
        "number": lambda values: values[0],
        "sum": sum,
        "difference": lambda values: abs(values[0] - values[1]),
        "complement": lambda values: 100 - values[0],
    }
    written = (WRITTEN / "business-1.txt").read_text(encoding="utf8")
    cases = [case for case in parse_written(written) if isinstance(case, Written)][:90]
    redone = 0
    for case in cases:
        doc = nlp(f"{case.passage}\nQuestion: {case.question}")
        reasoning = doc._.reasoning
        for item in (item for step in reasoning.steps for item in step.evidence):
            assert doc.text[item.start : item.end] == item.text
        if reasoning.declined:
            continue
        last = reasoning.steps[-1]
        assert last.result == doc._.answer
        mentions = {m.start: m for m in scan(doc.text).numbers}
        if [s.operation for s in reasoning.steps] == ["things", "count"]:
            assert len(last.evidence) == reasoning.value
        elif last.operation in redo and {s.operation for s in reasoning.steps[:-1]} <= {
            "number",
            "numbers",
        }:
            operands = [mentions[item.start] for item in last.evidence]
            if len({m.unit for m in operands} - {None}) <= 1:
                assert redo[last.operation]([m.value for m in operands]) == reasoning.value
                redone += 1
    assert redone >= 5


@pytest.mark.parametrize(
    "text",
    [
        f"{QUESTION} {PASSAGE}",
        f"Passage: {PASSAGE}\r\nQuestion: {QUESTION}\r\n",
        f"Question: {QUESTION}\n\nPassage: {PASSAGE}",
        f"{PASSAGE}\n{QUESTION.lower().rstrip('?')}",
        f"Was it a good summer? {PASSAGE} {QUESTION}",
        f"The depot’s crew shipped 412&#160;pallets in\u00a0June and 367 in July. {QUESTION}",
    ],
)
def test_text_as_people_write_it(nlp, text):
    doc = nlp(text)
    assert doc._.answer == "45"
    assert [doc.text[e.start : e.end] for e in doc._.reasoning.steps[-1].evidence] == ["412", "367"]


def test_a_question_set_on_the_doc(nlp):
    doc = nlp.make_doc(PASSAGE)
    doc._.question = QUESTION
    assert nlp(doc)._.answer == "45"
    doc._.question = "How many pallets did it ship in July?"
    assert next(nlp.pipe([doc]))._.answer == "367"
    assert doc._.subquestions == []


def test_a_doc_with_no_question_passes_through(nlp):
    for doc in nlp.pipe([PASSAGE, ""]):
        assert (doc._.answer, doc._.reasoning, doc._.template) == (None, None, None)


@pytest.mark.parametrize(("before", "after"), [(35, 0), (0, 35), (150, 150)])
def test_a_passage_longer_than_the_window(nlp, before, after):
    doc = answer(nlp, f"{filler(before)}\n\n{PASSAGE}\n\n{filler(after)}", QUESTION)
    assert doc._.answer == "45"
    assert [doc.text[e.start : e.end] for e in doc._.reasoning.steps[-1].evidence] == ["412", "367"]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        (QUESTION, "45"),
        pytest.param(
            "How many pallets did the depot ship in total?",
            "869",
            marks=pytest.mark.xfail(reason="all three are shown, and the weights pick only two"),
        ),
    ],
)
def test_parts_that_are_pages_apart(nlp, question, expected):
    parts = [
        f"The depot shipped {n} pallets in {m}."
        for n, m in ((412, "June"), (367, "July"), (90, "August"))
    ]
    passage = "\n\n".join(f"{filler(40, i)}\n\n{part}" for i, part in enumerate(parts))
    assert answer(nlp, passage, question)._.answer == expected


@pytest.mark.parametrize(
    ("passage", "question", "reason"),
    [
        ("word " * 200_001, QUESTION, "max_passage"),
        (PASSAGE, "Why " * 251, "limit is 1,000"),
        (" \n", QUESTION, "passage is empty"),
        (PASSAGE, "", "question is empty"),
        ("The depot shipped pallets in June and in July.", QUESTION, "The passage"),
        (PASSAGE, "How many more pallets did it ship in June than in October?", "The passage"),
    ],
    ids=[
        "long passage",
        "long question",
        "empty passage",
        "empty question",
        "no numbers",
        "missing operand",
    ],
)
def test_declining(nlp, passage, question, reason):
    doc = answer(nlp, passage, question)
    assert (doc._.answer, doc._.reasoning.parts) == (None, ())
    assert reason in doc._.reasoning.declined and doc._.reasoning.kind is None


def test_odd_docs_spoil_no_neighbour(nlp):
    good = f"{PASSAGE} {QUESTION}"
    odd = [
        "\x00\x07\x1b[0m How many\x00?",
        f"It cost {'9' * 5000} dollars. How much did it cost?",
        "<s></s><mask>. Who?",
        "€. ?",
    ]
    docs = list(nlp.pipe([*odd, good]))
    assert docs[-1]._.answer == "45"
    assert docs[-1]._.reasoning.confidence == pytest.approx(
        nlp(good)._.reasoning.confidence, abs=0.01
    )


TRIP = "Ada left Cork on 3 March 2024 at 14:05. She spent $350, which was 12% of her pay."


@pytest.mark.parametrize(
    ("question", "kind", "value"),
    [
        ("Who left Cork?", "text", None),
        ("On what date did Ada leave?", "date", None),
        ("What share of her pay did she spend?", "number", 12),
        ("How much did she spend?", "number", 350),
    ],
)
def test_the_kind_of_an_answer(nlp, question, kind, value):
    reasoning = answer(nlp, TRIP, question)._.reasoning
    assert (reasoning.kind, reasoning.value) == (kind, value)


@pytest.mark.parametrize(("expect", "value"), [("number", 350), ("percent", 12)])
def test_expect_chooses_among_readings(nlp, expect, value):
    passage = "The weekly rent rose by $350, an increase of 12%, after the review in March."
    (doc,) = spacy_drop.ask(nlp, passage, ["How much did the rent rise?"], expect=expect)
    assert doc._.reasoning.value == value


def test_chunks_give_one_answer_in_any_order(nlp):
    chunks = {
        "p. 1": "The depot opened in 1990. It shipped 412 pallets in June.",
        "p. 2": "It shipped 412 pallets in June. It shipped 367 pallets in July.",
        7: FILLER[1],
    }
    for keys in permutations(chunks):
        total = "How many pallets did it ship in June and July combined?"
        (doc,) = spacy_drop.ask(nlp, {key: chunks[key] for key in keys}, [total])
        assert doc._.answer == "779"
        june, july = doc._.reasoning.steps[-1].evidence
        assert june.source in ("p. 1", "p. 2") and july.source == "p. 2"


def test_threads_can_share_one_pipeline(nlp):
    asked = [
        (f"{filler(n % 3 * 40, n)}\n\n{PASSAGE.replace('412', str(400 + n))}", QUESTION)
        for n in range(8)
    ]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda pair: answer(nlp, *pair)._.reasoning, asked))
    assert together == [answer(nlp, *pair)._.reasoning for pair in asked]
    assert [reasoning.value for reasoning in together[::3]] == [33, 36, 39]
