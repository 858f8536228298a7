"""The results on a Doc, with a tiny pipeline that knows these questions."""

import pytest
from spacy import displacy
from spacy.tokens import Doc

PASSAGE = "The mill sold 40 sacks in May and 15 in June. Ada and Ben work there."
QUESTION = "How many more sacks were sold in May than in June?"


@pytest.fixture
def doc(small):
    return small(f"{PASSAGE} {QUESTION}")


def test_the_evidence_is_a_span_group_that_displacy_draws(doc):
    copy = Doc(doc.vocab).from_bytes(doc.to_bytes())
    spans = [(span.text, span.label_) for span in copy.spans["drop_evidence"]]
    assert spans == [("40", "number"), ("15", "number")]
    html = displacy.render(doc, style="span", options={"spans_key": "drop_evidence"}, jupyter=False)
    assert html.count("number") == 2


def test_the_span_group_can_be_renamed(load_small):
    doc = load_small(drop_reader__extensions={"drop_evidence": "sc"})(f"{PASSAGE} {QUESTION}")
    assert {key: len(spans) for key, spans in doc.spans.items()} == {"sc": 2}
    doc._.question = "Who?"
    assert not doc.spans


def test_a_new_question_drops_the_old_results(small):
    doc = small.make_doc(PASSAGE)
    doc._.question = QUESTION
    assert small(doc)._.answer == "25"
    doc._.question = "What was the total?"
    assert (doc._.answer, doc._.reasoning, doc._.subquestions) == (None, None, None)
    assert "drop_evidence" not in doc.spans
    assert small(doc)._.answer == "55"


@pytest.mark.parametrize("part", [slice(2, None), slice(0, 5)])
def test_a_part_of_a_doc_has_no_results(doc, part):
    cut = doc[part].as_doc(copy_user_data=True)
    assert (cut._.answer, cut._.reasoning, doc._.answer) == (None, None, "25")


def test_the_whole_of_a_doc_keeps_them(doc):
    assert doc[:].as_doc(copy_user_data=True)._.reasoning == doc._.reasoning


def test_a_doc_in_a_newer_format_is_refused(doc):
    doc._.drop_record = {**doc._.drop_record, "format": 99}
    with pytest.raises(ValueError, match=r"format 99.*Upgrade"):
        doc._.answer  # noqa: B018
