"""`ask` and `add_to`, with a tiny pipeline that knows these questions."""

import pytest
import spacy

import spacy_drop
from spacy_drop.programs.forms import EXPECTED

PASSAGE = "The mill sold 40 sacks in May and 15 in June. Ada and Ben work there."
QUESTIONS = ["How many more sacks were sold in May than in June?", "Who is named first?"]


def test_a_doc_keeps_its_annotations_and_is_not_changed(small):
    doc = small.make_doc(PASSAGE)
    doc.ents = [doc.char_span(46, 49, "PERSON")]
    answered = spacy_drop.ask(small, doc, QUESTIONS)
    assert [(one._.answer, one.ents[0].text) for one in answered] == [("25", "Ada"), ("Ada", "Ada")]
    assert not doc.user_data and not doc.spans


def test_an_answered_doc_can_be_asked_something_else(small):
    (first,) = spacy_drop.ask(small, {"a": PASSAGE}, QUESTIONS[:1], expect="number")
    (second,) = spacy_drop.ask(small, first, QUESTIONS[1:])
    assert (first._.answer, second._.answer) == ("25", "Ada")
    assert second._.reasoning.steps[-1].evidence[0].source == "a"


@pytest.mark.parametrize(
    ("passage", "source"), [(PASSAGE, None), (["", PASSAGE], 1), ({"p. 31": PASSAGE}, "p. 31")]
)
def test_evidence_names_its_chunk(small, passage, source):
    (doc,) = spacy_drop.ask(small, passage, QUESTIONS[:1])
    evidence = doc._.reasoning.steps[-1].evidence
    assert [(doc.text[e.start : e.end], e.source) for e in evidence] == [
        ("40", source),
        ("15", source),
    ]


@pytest.mark.parametrize("expect", EXPECTED)
def test_an_answer_is_of_the_kind_expected_or_declined(small, expect):
    kinds = {"percent": ["number"], "text": ["text", "number", "date"], "list": ["list", "text"]}
    for doc in spacy_drop.ask(small, PASSAGE, QUESTIONS, expect=expect):
        reasoning = doc._.reasoning
        assert reasoning.declined or reasoning.kind in kinds.get(expect, [expect])


@pytest.mark.parametrize("chunks", [[], {}, [" "]])
def test_no_chunks_are_an_empty_passage(small, chunks):
    (doc,) = spacy_drop.ask(small, chunks, ["Who?"])
    assert doc._.reasoning.declined == "The passage is empty."


@pytest.mark.parametrize(
    ("passage", "questions", "expect", "message"),
    [
        (PASSAGE, "Who?", None, r"\[question\]"),
        (PASSAGE, [None], None, "must be a str"),
        (PASSAGE, QUESTIONS, "money", "must be one of number"),
        ({("a", 1): PASSAGE}, QUESTIONS, None, "key of a chunk"),
        ([PASSAGE, None], QUESTIONS, None, "Chunk 1"),
        (None, QUESTIONS, None, "passage"),
    ],
)
def test_a_wrong_argument_says_what_to_change(small, passage, questions, expect, message):
    with pytest.raises((TypeError, ValueError), match=message):
        spacy_drop.ask(small, passage, questions, expect=expect)


def test_the_components_are_added_once(small):
    with pytest.raises(ValueError, match="add_to"):
        spacy_drop.ask(spacy.blank("en"), PASSAGE, QUESTIONS)
    with pytest.raises(ValueError, match="already"):
        spacy_drop.add_to(small)
