"""Templates in the shipped pipeline: built in, nested, registered by a user, and their readers."""

import pickle
import re
import statistics
from functools import partial

import pytest
import spacy
import torch

import spacy_drop

pytestmark = pytest.mark.slow
PALLETS = "The depot shipped 412 pallets in June, 367 in July and 20 in August."
MORE = "How many more pallets did it ship in June than in July?"
EVENTS = "The mill was built in 1938. The dam was built in 1961."
STAFF = "The hospital has 240 nurses, 45 porters and 31 drivers."
NESTED = "How many more nurses are there than porters and drivers combined?"
RENTS = "The rent was $900 in Leeds, $1,400 in Bath and $750 in Hull."
MEDIAN = "What was the median rent in Leeds, Bath and Hull?"
FILLER = "A chapel stands on the green, and the river runs past it to the sea. " * 8


def match_median(question):
    found = re.fullmatch(r"What was the median (\w+) in (.+)\?", question)
    return found and [f"What was the {found[1]} in {x}?" for x in re.split(", | and ", found[2])]


def match_ratio(question):
    found = re.fullmatch(r"Divide: (.+\?) (.+\?)", question)
    return found and found.groups()


def divide(numbers):
    return numbers[0] / numbers[1]


@spacy.registry.misc("test_templates.templates.v1")
def make_templates():
    return [
        spacy_drop.Template("median", match_median, statistics.median),
        spacy_drop.Template("quotient", match_ratio, divide, unit="times"),
    ]


@spacy.registry.misc("test_templates.sentence_reader.v1")
def make_sentence_reader():
    """Gives the whole first sentence, whatever it is asked."""
    return lambda question, passage: [(1.0, (0, passage.index(". ")))]


@spacy.registry.misc("test_templates.watching_reader.v1")
def make_watching_reader():
    def read(question, passage):
        read.threads.add(torch.get_num_threads())
        return [(1.0, None)]

    read.threads = set()
    return read


def load(**settings):
    config = {f"components.{name.replace('__', '.')}": value for name, value in settings.items()}
    return spacy.load("en_drop_reasoner", config=config)


@pytest.fixture(scope="module")
def alone():
    """The subquestions alone, with our two templates."""
    return load(
        drop_answer__decomposed_weight=1.0,
        subq_generator__templates={"@misc": "test_templates.templates.v1"},
    )


def answer(nlp, passage, question):
    return spacy_drop.ask(nlp, passage, [question])[0]


def steps(doc):
    return [(s.operation, s.result, [e.text for e in s.evidence]) for s in doc._.reasoning.steps]


@pytest.mark.parametrize(
    ("passage", "question", "operation", "expected"),
    [
        (PALLETS, MORE, "difference", "45"),
        (PALLETS, "How many pallets did it ship in June, July and August in total?", "sum", "799"),
        (PALLETS, "Did it ship fewer pallets in June or July?", "smaller", "July"),
        (EVENTS, "Which was built first, the dam or the mill?", "earlier", "the mill"),
        (EVENTS, "How many years after the mill was built was the dam built?", "years", "23"),
    ],
)
def test_each_built_in_template(alone, passage, question, operation, expected):
    doc = answer(alone, passage, question)
    assert doc._.answer == expected
    assert doc._.reasoning.program.startswith(operation)
    assert doc._.reasoning.program.count("read(") == len(doc._.subquestions) > 1
    assert [sub["question"] for sub in doc._.subanswers] == doc._.subquestions


def test_the_final_verb_is_kept(alone):
    doc = answer(
        alone, "Ann ran 14 laps. Bo ran 9 laps.", "How many more laps did Ann run than Bo?"
    )
    assert doc._.subquestions == ["How many laps did Ann run?", "How many laps did Bo run?"]


def test_a_span_with_several_numbers():
    nlp = load(
        drop_answer__decomposed_weight=1.0,
        span_qa__reader={"@misc": "test_templates.sentence_reader.v1"},
    )
    passage = "In 2019 it shipped 20 pallets in May, 367 in July and 412 in June. Then it shut."
    doc = answer(nlp, passage, MORE)
    assert "read(" in doc._.reasoning.program
    assert steps(doc)[-1] == ("difference", "45", ["412", "367"])


def test_a_complement_is_not_taken_for_a_subtraction(alone):
    passage = "Of the people, 22.5% were German and 10.1% were Irish."
    doc = answer(alone, passage, "How many percent of the people were not German?")
    assert (doc._.answer, doc._.subquestions) == ("77.5", [])


def test_an_operand_is_decomposed_in_its_turn(alone):
    doc = answer(alone, STAFF, NESTED)
    assert doc._.subquestions == [
        f"How many {x} are there?" for x in ("nurses", "porters", "drivers")
    ]
    assert steps(doc) == [
        ("number", "240", ["240"]),
        ("number", "45", ["45"]),
        ("number", "31", ["31"]),
        ("sum", "76", ["45", "31"]),
        ("difference", "164", ["240", "45", "31"]),
    ]


def test_no_weight_and_no_depth_leave_it_to_the_modules():
    nlp = load(
        drop_answer__decomposed_weight=0.0,
        subq_generator__max_depth=1,
        subq_generator__templates={"@misc": "test_templates.templates.v1"},
        span_qa__read_subquestions="always",
    )
    assert answer(nlp, STAFF, NESTED)._.subquestions == []
    doc = answer(nlp, f"{PALLETS} {FILLER}", MORE)
    assert len(doc._.subanswers) == 2 and "read(" not in doc._.reasoning.program
    assert answer(nlp, f"{RENTS} {FILLER}", MEDIAN)._.reasoning.steps[-1].operation == "median"


def test_a_registered_template_inside_another(alone):
    doc = answer(alone, RENTS, f"Divide: {MEDIAN} What was the rent in Hull?")
    assert (doc._.answer, doc._.reasoning.unit) == ("1.2", "times")
    assert [step[0] for step in steps(doc)] == [*["number"] * 3, "median", "number", "quotient"]


def test_a_registered_template_declines(alone):
    passage = "The club has 12 boats and 0 vans."
    doc = answer(alone, passage, "Divide: How many boats are there? How many vans are there?")
    assert doc._.answer is None and "quotient has no result" in doc._.reasoning.declined


def test_a_registered_template_survives_saving_and_hosting(alone, tmp_path):
    doc = answer(alone, RENTS, MEDIAN)
    assert steps(doc)[-1] == ("median", "900", ["$900", "$1,400", "$750"])
    alone.to_disk(tmp_path)
    host = spacy_drop.add_to(spacy.blank("en"), source=tmp_path)
    assert answer(host, RENTS, MEDIAN)._.reasoning == doc._.reasoning
    assert answer(host, f"{PALLETS} {FILLER}", MORE)._.subanswers


def test_subquestions_are_read_only_when_they_could_change_the_answer(nlp, alone):
    doc = answer(nlp, f"{PALLETS} {FILLER}", MORE)
    assert (doc._.answer, len(doc._.subquestions), doc._.subanswers) == ("45", 2, [])
    doc = answer(alone, f"{PALLETS} {FILLER}", MORE)
    assert (doc._.answer, len(doc._.subanswers)) == ("45", 2)


def test_deferred_reading_in_a_renamed_and_pickled_pipeline(alone):
    copy = pickle.loads(pickle.dumps(alone))
    for name in ("subq_generator", "span_qa", "drop_answer"):
        copy.rename_pipe(name, f"my_{name}")
    assert answer(copy, f"{PALLETS} {FILLER}", MORE)._.subanswers
    assert answer(copy, RENTS, MEDIAN)._.answer == "900"


def test_a_hugging_face_reader(tiny_encoder, tmp_path):
    reader = {"@misc": "spacy_drop.HuggingFaceReader.v1", "name": str(tiny_encoder), "window": 64}
    nlp = load(span_qa__reader=reader, span_qa__read_subquestions="always")
    doc = answer(nlp, f"{FILLER}\n\n{PALLETS}", MORE)
    assert len(doc._.subanswers) == 2
    for span in filter(None, (sub["answer"] for sub in doc._.subanswers)):
        assert doc.text[span["start"] : span["end"]] == span["text"]
    nlp.to_disk(tmp_path / "saved")
    moved = tiny_encoder.rename(tmp_path / "moved")
    try:
        again = answer(spacy.load(tmp_path / "saved"), doc.text, MORE)
    finally:
        moved.rename(tiny_encoder)
    assert again._.subanswers == doc._.subanswers


def test_a_hugging_face_reader_reads_a_long_passage_to_its_end():
    make = spacy.registry.misc.get("spacy_drop.HuggingFaceReader.v1")
    reader, passage = make("deepset/tinyroberta-squad2", window=64), FILLER * 2 + STAFF
    _, (start, end) = reader("How many drivers does the hospital have?", passage)[0]
    assert passage[start:end] == "31"
    assert reader("Why " * 200, STAFF)


def test_a_reader_and_the_caller_keep_torchs_threads(request):
    request.addfinalizer(partial(torch.set_num_threads, torch.get_num_threads()))
    torch.set_num_threads(3)
    config = {
        "components.span_qa.reader": {"@misc": "test_templates.watching_reader.v1"},
        "components.span_qa.read_subquestions": "always",
    }
    nlp = spacy.load("en_drop_reasoner", config=config)
    assert answer(nlp, PALLETS, MORE)._.subquestions
    assert nlp.get_pipe("span_qa").reader.threads == {3} == {torch.get_num_threads()}
