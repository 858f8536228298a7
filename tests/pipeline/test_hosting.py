"""The shipped pipeline inside other pipelines, processes and files."""

import json

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, DocBin

import spacy_drop

TEXT = (
    "Acme shipped 412 pallets in June and 367 in July. "
    "How many more did it ship in June than in July?"
)


@pytest.mark.parametrize("language", ["en", "xx"])
def test_a_blank_host(nlp, language):
    assert spacy_drop.add_to(spacy.blank(language))(TEXT)._.reasoning == nlp(TEXT)._.reasoning


def test_a_host_with_a_parser_and_entities(nlp):
    host = pytest.importorskip("en_core_web_sm").load()
    before = host(TEXT).to_json()
    source = spacy.load("en_drop_reasoner")
    for name in source.pipe_names:
        host.add_pipe(name, source=source)
    doc = host(TEXT)
    assert {**doc.to_json(), "spans": None} == {**before, "spans": None}
    assert doc._.reasoning == nlp(TEXT)._.reasoning


def test_a_host_with_its_own_transformer(nlp, tiny_encoder):
    pytest.importorskip("spacy_transformers")
    host = spacy.blank("en")
    host.add_pipe("transformer", config={"model": {"name": str(tiny_encoder)}})
    host.initialize()
    before = host(TEXT)._.trf_data.tensors[0]
    doc = spacy_drop.add_to(host)(TEXT)
    np.testing.assert_array_equal(doc._.trf_data.tensors[0], before)
    assert doc._.reasoning == nlp(TEXT)._.reasoning


@pytest.mark.slow
def test_algorithm_1_is_a_strategy():
    pytest.importorskip("en_core_web_sm")
    strategy = {"@misc": "spacy_drop.Algorithm1.v1"}
    doc = spacy.load("en_drop_reasoner", config={"components.subq_generator.strategy": strategy})(
        TEXT
    )
    assert ["June" in q and "July" not in q for q in doc._.subquestions] == [True, False]
    assert doc._.answer == "45"


@pytest.mark.parametrize("parser", ["no_such_pipeline", "blank:en"])
def test_algorithm_1_says_that_it_needs_a_parser(parser):
    strategy = {"@misc": "spacy_drop.Algorithm1.v1", "parser": parser}
    with pytest.raises((OSError, ValueError), match="needs a parser"):
        spacy.blank("en").add_pipe("subq_generator", config={"strategy": strategy})


def test_another_owner_of_an_extension(python):
    script = """
import sys, spacy, spacy_drop
from spacy.tokens import Doc
Doc.set_extension("answer", default="theirs")
try:
    spacy.load("en_drop_reasoner")
except ValueError as error:
    print(error)
doc = spacy_drop.add_to(spacy.blank("en"), extensions={"answer": "drop_answer"})(sys.argv[1])
print(doc._.answer, doc._.drop_answer)
"""
    result = python(script, TEXT)
    assert "already owns doc._.answer" in result.stdout, result.stderr
    assert result.stdout.endswith("theirs 45\n")


def test_results_survive_serialisation(nlp):
    doc = nlp(TEXT)
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    as_json = json.loads(json.dumps(doc.to_json(underscore=["drop_record"])))
    for copy in (
        Doc(nlp.vocab).from_bytes(doc.to_bytes()),
        next(DocBin().from_bytes(stored).get_docs(nlp.vocab)),
        Doc(nlp.vocab).from_json(as_json),
    ):
        assert (copy._.answer, copy._.reasoning) == ("45", doc._.reasoning)
        assert list(copy._.subquestions) == doc._.subquestions
    assert doc.tensor.size == 0 and len(json.dumps(doc.user_data)) < 30_000


def test_only_a_saved_folder_loads_with_no_network_and_no_cache(nlp, python, tmp_path):
    nlp.to_disk(tmp_path / "saved")
    script = """
import json, sys, spacy
print(json.dumps(spacy.load(sys.argv[1])(sys.argv[2])._.reasoning.to_dict()))
spacy.load("en_drop_reasoner")
"""
    empty = str(tmp_path / "empty")
    result = python(
        script, tmp_path / "saved", TEXT, HF_HUB_OFFLINE="1", HF_HOME=empty, HF_HUB_CACHE=empty
    )
    assert json.loads(result.stdout) == nlp(TEXT)._.reasoning.to_dict()
    assert "run `hf download deepset/tinyroberta-squad2 --revision" in result.stderr
