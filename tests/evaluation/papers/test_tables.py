"""`spacy-drop papers`, on made-up data and a tiny random encoder."""

import gzip
import json
import os
import shutil
import time
from dataclasses import replace
from pathlib import Path

import pytest
import srsly
from spacy.util import load_config
from typer.testing import CliRunner

from spacy_drop.cli import app
from spacy_drop.cli.papers import TableName
from spacy_drop.evaluation.papers import TABLES, pointers, runs
from spacy_drop.evaluation.papers.deciding import decided, subtracted, without_modules, worked
from spacy_drop.evaluation.papers.evidence import FILTER, Agreement, kept_by_filter, shown
from spacy_drop.evaluation.papers.references import spelled, word_f1
from spacy_drop.extensions import record, write
from spacy_drop.mentions import Extent
from spacy_drop.records import Evidence, Reasoning, Step
from spacy_drop.supervision.written import read_written

ROOT = Path(__file__).parents[3]
PASSAGE = "The mill sold 40 sacks in May. It sold 15 in June, and 9 in July."
QUESTION = "How many more sacks were sold in May than in June?"
WRITTEN = """
P The mill sold {a 40} sacks in May and {b 15} in June.
Q How many more sacks were sold in {A May} than in {B June}? | difference(number(a), number(b)) | 25
Q What was the total? | sum(numbers(a b)) | 55
"""
FORTY, FIFTEEN = Extent(14, 16), Extent(39, 41)


def drop(**fields):
    pair = {"query_id": "q", "question": QUESTION, "answer": {"number": "25"}, **fields}
    return {"mill": {"passage": PASSAGE, "qa_pairs": [pair]}}


def invoke(folder, *options):
    places = [f"--{name}={folder}" for name in ("data", "work", "assets")]
    settings = [f"--config={folder / 'tiny.cfg'}", "--steps=2", "--processes=1"]
    return CliRunner().invoke(app, ["papers", str(folder / "out"), *places, *settings, *options])


def figures(folder, name):
    return json.loads((folder / "out" / f"{name}.json").read_text())


@pytest.fixture(scope="module")
def folder(tiny_encoder, tmp_path_factory):
    """Every input, and the outputs of the two tables that train."""
    folder = tmp_path_factory.mktemp("papers")
    for name in ("data", "corpus"):
        (folder / name).mkdir()
    for name in ("tune", "dev"):
        srsly.write_json(folder / "data" / f"{name}.json", drop())
    srsly.write_jsonl(
        folder / "corpus" / "written.jsonl", [one.to_dict() for one in read_written(WRITTEN)]
    )
    subset = json.dumps(drop(type="count")).encode()
    (folder / "nmn_subset_test.json.gz").write_bytes(gzip.compress(subset))
    outputs = [{"module": name, "spans": [[14, 16]]} for name in ("find-events", FILTER)]
    srsly.write_json(folder / "module_outputs.json", drop(module_outputs=outputs))
    labels = {"id": "q", "entities": [[33, 36], [45, 49]]}
    srsly.write_jsonl(folder / "pointer_labels_for_rules.jsonl", [labels])
    references = {
        "id": "q",
        "subquestions": [[[0, 8], [14, 32], e, "?"] for e in labels["entities"]],
    }
    srsly.write_jsonl(folder / "reference_subquestions.jsonl", [references])
    config = load_config(ROOT / "configs" / "cpu.cfg")
    config["components"]["drop_encoder"]["model"].update(name=str(tiny_encoder), rank=4, fast=False)
    for name in ("drop_template_classifier", "nmn_numeric"):
        config["components"][name]["model"]["inner"] = 16
    config["training"]["batcher"]["size"] = 2
    for stage in config["corpora"]["train"]["stages"].values():
        stage["mix"] = {"written": 1}
    config.to_disk(folder / "tiny.cfg")
    done = invoke(folder, "--only=ablation", "--only=encoders", f"--larger-encoder={tiny_encoder}")
    assert done.exit_code == 0, done.exception
    return folder


@pytest.fixture(scope="module")
def model(folder):
    return folder / "out" / "runs" / "qai+nepc+aux-2" / "model"


@pytest.fixture
def one(small):
    return next(worked(small, [(PASSAGE, QUESTION)]))


def test_the_command_offers_every_table():
    assert list(TableName) == list(TABLES)


@pytest.mark.slow
def test_each_run_has_its_own_switches_seed_and_length(folder):
    found = {}
    for run in (folder / "out" / "runs").iterdir():
        config = load_config(run / "model" / "config.cfg")
        network = config["components"]["nmn_numeric"]["model"]
        switches = ("question_aware", "positional_constraint", "auxiliary_loss")
        found[run.name] = (*(network[name] for name in switches), config["system"]["seed"])
    assert found == {
        "original-2": (False, False, "window", 0),
        "qai-2": (True, False, "window", 0),
        "qai+nepc-2": (True, True, "window", 0),
        "qai+nepc+aux-2": (True, True, "sentence", 0),
        "second-seed-2": (True, True, "sentence", 1),
        "larger-encoder-1": (True, True, "sentence", 0),
    }
    assert figures(folder, "ablation")["Ablation"]["+qai"]["Paper F1"] == 79.0
    assert [row["Steps"] for row in figures(folder, "encoders")["Encoders"].values()] == [2, 1]


def test_a_short_run_keeps_the_proportions_of_the_recipe():
    config = {
        "training": {"max_steps": 100, "optimizer": {"learn_rate": {"warmup": 10, "cooldown": 40}}},
        "corpora": {"train": {"stages": {"a": {"examples": 300}, "b": {"examples": 0}}}},
    }
    assert list(runs.shortened(config, 10).values()) == [1, 4, 30, 0, 10, 11]


@pytest.mark.slow
def test_finished_rows_are_not_trained_again(folder, monkeypatch):
    before = figures(folder, "ablation")
    monkeypatch.delattr(runs, "train")
    assert invoke(folder, "--only=ablation").exit_code == 0
    assert figures(folder, "ablation") == before


@pytest.mark.slow
def test_rows_of_another_corpus_are_refused(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    shutil.copy(copy / "corpus" / "written.jsonl", copy / "corpus" / "more.jsonl")
    assert "another config or corpus" in str(invoke(copy, "--only=ablation").exception)


def test_a_killed_run_counts_the_minutes_to_its_checkpoint(tmp_path):
    began = time.time() - 3600
    srsly.write_json(tmp_path / "clock.json", {"seconds": 60, "since": began})
    (tmp_path / "step-7").mkdir()
    os.utime(tmp_path / "step-7", (began + 120, began + 120))
    assert runs._minutes(tmp_path) == runs._minutes(tmp_path) == 3.0


@pytest.mark.slow
def test_the_tables_of_a_trained_pipeline(folder, model, monkeypatch):
    def no_parser():
        raise OSError("No parser.")

    monkeypatch.setattr(pointers, "make_algorithm_1", no_parser)
    names = ("subset", "pointers", "subtraction", "modules")
    done = invoke(folder, f"--model={model}", "--limit=3", *(f"--only={name}" for name in names))
    assert done.exit_code == 0, done.exception
    assert "Skipped the rows of Algorithm 1" in done.output
    for name in names:
        assert (folder / "out" / f"{name}.md").read_text(encoding="utf8") in done.output
    subset = figures(folder, "subset")["The six-type subset"]
    assert (subset["count"]["Questions"], subset["date-compare"]["F1"]) == (1, None)
    decompositions = figures(folder, "pointers")["Subtraction by decomposition"]
    assert list(decompositions) == ["reference", "Rewrite", "whole pipeline"]
    assert figures(folder, "subtraction")["The subtraction set"]["MTMSN"]["EM"] == 81.3
    modules = figures(folder, "modules")["Module outputs"]
    assert sum(row["Questions"] for row in modules.values()) == 3


def test_a_table_without_its_data_is_skipped_with_advice(tmp_path):
    done = invoke(tmp_path)
    assert done.exit_code == 0, done.exception
    assert done.output.count("Skipped") == len(TABLES)
    for advice in ("Gupta", "Subramanian", "spacy project run fetch"):
        assert advice in done.output
    assert not list((tmp_path / "out").iterdir())


def reading(one, spans):
    """With a reader that gives these spans, by a word of the subquestion."""

    def read(question):
        return [(1.0, span) for word, span in spans.items() if word in question]

    subanswers = replace(one.work.subanswers, read=read)
    return replace(one, work=replace(one.work, subanswers=subanswers))


def test_given_subquestions_are_read_and_subtracted(one):
    one, before = reading(one, {"May": FORTY, "June": FIFTEEN}), dict(record(one.doc))
    assert subtracted(one, ["May?", "June?"]).parts == ("25",)
    assert subtracted(one, []).parts == ()
    assert record(one.doc) == before


def test_the_weight_chooses_between_modules_and_subquestions(small):
    passage = "The mill sold 40 sacks in May and 15 in June. Ada and Ben work there. 9"
    spans = {"May": FORTY, "June": Extent(len(passage) - 1, len(passage))}
    one = reading(next(worked(small, [(passage, QUESTION)])), spans)
    assert [decided(small, one, weight).parts for weight in (0, 1)] == [("25",), ("31",)]
    assert without_modules(one).parts == ("31",)
    undecomposed = next(worked(small, [(passage, "Who is named first?")]))
    assert decided(small, undecomposed, 1).parts == ("Ada",)
    assert without_modules(undecomposed).parts == ()


def test_agreement_is_by_overlap_and_a_lacking_step_is_a_miss():
    event = Extent(14, 22)
    assert Agreement.of([FORTY], [event]).exact
    assert Agreement.of([FORTY, FIFTEEN], [event]) == Agreement(True, 0.5, 1.0)
    assert Agreement.of([], [event]) == Agreement(True, 0.0, 0.0)
    assert Agreement.of(None, [event]) == Agreement(False, 0.0, 0.0)


def test_steps_stand_for_their_modules(one):
    step = Step("number", "40", (Evidence(14, 16, "40"),))
    write(one.doc, reasoning=Reasoning(program='number(find("May"))', steps=(step,)).to_dict())
    assert shown(one, "find-nums") == [FORTY]
    assert [s.of(PASSAGE) for s in shown(one, "find-two-events")] == [PASSAGE[:30]]
    assert shown(one, "after-max-event") is shown(one, FILTER) is None


@pytest.mark.parametrize(("bias", "kept"), [(50.0, [FORTY]), (-50.0, [])])
def test_the_gate_of_filter_keeps_or_drops_an_event(small, one, monkeypatch, bias, kept):
    plan = one.work.choice.plan
    one.work.choice = replace(one.work.choice, plan=replace(plan, condition=plan.slots[:, 0]))
    write(one.doc, reasoning=Reasoning(program='number(filter("May", find("sacks")))').to_dict())
    gate = small.get_pipe("nmn_numeric").model.network.filter.bias
    monkeypatch.setattr(gate, "data", gate.data.new_tensor([bias]))
    assert kept_by_filter(small, one, [FORTY]) == kept


def test_references_are_spelled_from_offsets_and_compared_by_word():
    assert spelled([[0, 8], [14, 19], "went in", [45, 49], "?"], QUESTION) == (
        "How many sacks went in June?"
    )
    assert word_f1("How many sacks?", "how many sacks") == 1
    assert word_f1("How many sacks?", "How many bags?") == pytest.approx(2 / 3)


def test_every_labelled_question_has_two_references_with_few_words_of_their_own():
    references, labels = (
        list(srsly.read_jsonl(ROOT / "assets" / f"{name}.jsonl"))
        for name in ("reference_subquestions", "pointer_labels_for_rules")
    )
    assert [line["id"] for line in references] == [line["id"] for line in labels]
    for line in references:
        first, second = line["subquestions"]
        assert first != second
        assert all(len(piece.split()) <= 2 for piece in first + second if isinstance(piece, str))
