"""`drop_focus`, in the shipped pipeline."""

import pickle

import pytest
import spacy

import spacy_drop

NOTES = [
    "The board met at the old corn exchange, and thanked the 14 volunteers who repainted it.",
    "A new roof will cost £38,000, of which the county has promised £12,500.",
    "The car park has 62 spaces, and closes at dusk in the winter months.",
    "Members were reminded that 3 keys to the side door are still missing.",
]
REPORT = "\n\n".join(
    [
        "# Annual meeting",
        *NOTES,
        "| Stall | 2023 | 2024 |\n|---|---|---|\n| Cakes | 310 | 350 |\n| Plants | 40 | 44 |",
        *(note.replace("The", "Their") for note in NOTES * 4),
    ]
)
QUESTION = "How many more cakes were sold in 2024 than in 2023?"


def lengths_read(nlp, monkeypatch, passage):
    encoder, lengths = nlp.get_pipe("drop_encoder").model, []
    start = encoder.start

    def noted(problems, is_train=False):
        lengths.extend(len(problem.words) for problem in problems if problem.asked == QUESTION)
        return start(problems, is_train)

    monkeypatch.setattr(encoder, "start", noted)
    (doc,) = spacy_drop.ask(nlp, passage, [QUESTION])
    return doc, lengths


def test_a_laid_out_document_is_read_again_in_part(nlp, monkeypatch):
    doc, (whole, part) = lengths_read(nlp, monkeypatch, REPORT)
    assert doc._.answer == "40" and part < 0.75 * whole
    assert {span.text for span in doc.spans["drop_evidence"]} == {"310", "350"}


@pytest.mark.parametrize("passage", [" ".join(NOTES * 4), "\n\n".join(NOTES)])
def test_one_paragraph_or_a_short_document_is_read_once(nlp, monkeypatch, passage):
    assert len(lengths_read(nlp, monkeypatch, passage)[1]) == 1


def test_a_stream_gives_what_single_calls_do(nlp):
    asked = [f"{REPORT}\n\n{QUESTION}", "No question here.", f"{NOTES[2]} How many spaces?", ""]
    texts = [*asked, f"{REPORT}\n\nHow many spaces has the car park?"] * 3
    streamed = [doc._.reasoning for doc in nlp.pipe(texts, batch_size=2)]
    assert streamed == [nlp(text)._.reasoning for text in texts]


def test_a_failed_draft_loses_no_doc(nlp, monkeypatch):
    own = spacy.load("en_drop_reasoner")
    own.set_error_handler(spacy.util.ignore_error)
    numeric = own.get_pipe("nmn_numeric")
    result = numeric.result
    monkeypatch.setattr(
        numeric, "result", lambda doc, *rest: len(doc) / len(doc) and result(doc, *rest)
    )
    docs = spacy_drop.ask(own, REPORT, [QUESTION, "How many spaces has the car park?"])
    assert [doc._.answer for doc in docs] == ["40", "62"]


def test_it_can_be_pickled_or_left_out(nlp):
    text = f"{REPORT}\n\n{QUESTION}"
    assert pickle.loads(pickle.dumps(nlp))(text)._.reasoning == nlp(text)._.reasoning
    assert nlp(text, disable=["drop_focus"])._.answer == "40"
