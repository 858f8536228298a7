"""What users stored with release 0.1 (commit 7b15587) still opens, and gives its answers.

`fixtures/release-0.1.zip` was made with that commit's code:

- The base is a random RoBERTa of two layers and width 32, with a tokenizer of 400 pieces.
- `trained` is 150 steps of `training.loop.train` on seven written examples, with `configs/cpu.cfg`
  at rank 4 and heads of width 16. Its classifier has eleven programs, `points` among them.
- `finetuned` is `evaluation.finetuning.finetune` of that on ten rows about "churn", saved with
  `nlp.to_disk`. As in that release, its config names a base in a folder that is gone.
- `answers.json` has what that code answered with each, and `docs.spacy` four Docs of `trained`.
"""

import json

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_drop
from spacy_drop.programs.trees import parse


@pytest.fixture(scope="module", params=["trained", "finetuned"])
def stored(request, release):
    base = {"components.drop_encoder.model.name": str(release / "finetuned/drop_encoder/base")}
    nlp = spacy.load(release / request.param, config=base if request.param == "trained" else {})
    return nlp, json.loads((release / "answers.json").read_text())[request.param]


def check(nlp, recorded):
    for old in recorded:
        (doc,) = spacy_drop.ask(nlp, old["passage"], [old["question"]])
        assert doc._.answer == old["answer"]
        assert [e.text for e in doc._.reasoning.steps[-1].evidence] == old["evidence"]
        chances = [list(own.values()) for own in (doc._.template["chances"], old["chances"])]
        assert chances[0] == pytest.approx(chances[1], abs=0.01)


def test_a_stored_pipeline_gives_its_answers(stored):
    check(*stored)


def test_it_gives_them_again_once_saved_in_the_new_format(stored, tmp_path):
    stored[0].to_disk(tmp_path)
    assert json.loads((tmp_path / "span_qa" / "settings.json").read_text())["format"] == 2
    check(spacy.load(tmp_path), stored[1])


def test_a_fine_tuned_pipeline_can_be_added_to_a_host(release):
    host = spacy_drop.add_to(spacy.blank("en"), source=release / "finetuned")
    check(host, json.loads((release / "answers.json").read_text())["finetuned"])


def test_every_program_of_the_shipped_pipeline_can_be_run(nlp):
    assert all(
        parse(name).type for name in nlp.get_pipe("drop_template_classifier").cfg["programs"]
    )


@pytest.fixture
def docs(release):
    spacy_drop.register_extensions()
    return list(DocBin().from_disk(release / "docs.spacy").get_docs(spacy.vocab.Vocab()))


def test_stored_docs_give_their_answers(docs):
    asked, inline, declined, plain = docs
    assert [doc._.answer for doc in docs] == ["25", "the bridge", None, None]
    assert (asked._.reasoning.value, asked._.reasoning.alternatives) == (25, ())
    assert [item.text for item in asked._.reasoning.steps[-1].evidence] == ["40", "15"]
    assert inline._.question == "Which opened first, the dam or the bridge?"
    assert (declined._.reasoning.declined, plain._.reasoning) == ("The passage is empty.", None)
    assert "1938" in spacy_drop.render(docs)


def test_stored_docs_can_be_answered_again(docs, small):
    assert [doc._.answer for doc in small.pipe(docs)] == ["25", "the bridge", None, None]
    assert docs[0]._.reasoning.kind == "number"
