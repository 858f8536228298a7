"""Training on from a pipeline of release 0.1, into a larger one, and averaging the two."""

import json
from dataclasses import replace

import pytest
import spacy
import torch
from safetensors.torch import load_file

import spacy_drop
from spacy_drop.cli import workflow
from spacy_drop.problems.problem import read_problem
from spacy_drop.training.loop import train

pytestmark = pytest.mark.slow
PASSAGE = "The mill sold 40 sacks in May and 15 in June. Ada and Ben work there."
WRITTEN = """
P The mill sold {a 40} sacks in May and {b 15} in June. {c Ada} and {d Ben} work there.
Q What was the total? | sum(numbers(a b)) | 55
Q Who is named first? | span(c) | Ada
Q What was the average? | mean(numbers(a b)) | 27.5
"""
QUESTIONS = ["What was the total?", "Who is named first?", "What was the average?"]


@pytest.fixture(scope="module")
def trained_on(tiny_job, release):
    def folder(steps):
        job = tiny_job(WRITTEN, steps)
        shape = {
            "drop_encoder.model.name": str(release / "finetuned" / "drop_encoder" / "base"),
            "drop_encoder.model.window": 128,
            "drop_encoder.model.fast": False,
            "drop_template_classifier.model.inner": 16,
            "nmn_numeric.model.inner": 16,
            "drop_answer.composed_weight": 0.0,
        }
        overrides = job.overrides | {f"components.{name}": size for name, size in shape.items()}
        train(replace(job, overrides=overrides, start_from=release / "finetuned"))
        return job.output / "model"

    return folder


@pytest.fixture(scope="module")
def later(trained_on):
    return trained_on(90)


def answers(folder):
    return [doc._.answer for doc in spacy_drop.ask(spacy.load(folder), PASSAGE, QUESTIONS)]


def weights(folder, name):
    return load_file(folder / name / "weights.safetensors")


def test_the_larger_pipeline_starts_with_the_old_answers_and_learns_more(trained_on, later):
    assert answers(trained_on(1))[:2] == ["55", "Ada"]
    assert answers(later) == ["55", "Ada", "27.5"]


def test_the_mean_is_in_half_precision_and_keeps_what_is_new(release, later, tmp_path):
    workflow.average(str(release / "finetuned"), str(later), tmp_path, share=0.25)
    for name in ("span_qa", "nmn_numeric"):
        old, new, mean = (
            weights(folder, name) for folder in (release / "finetuned", later, tmp_path)
        )
        for key in old:
            expected = (0.25 * old[key] + 0.75 * new[key].float()).half()
            torch.testing.assert_close(mean[key], expected)
    composer = [key for key in new if key.startswith("composer.")]
    assert composer and all(torch.equal(mean[key], new[key]) for key in composer)
    assert answers(tmp_path)[:2] == ["55", "Ada"]


def test_the_whole_way_back_is_the_earlier_encoder(release, small, later, tmp_path):
    workflow.average(str(release / "finetuned"), str(later), tmp_path, share=1)
    back, earlier = (
        nlp.get_pipe("drop_encoder").model.read([read_problem("Who?", PASSAGE)])[0].hidden
        for nlp in (spacy.load(tmp_path), small)
    )
    torch.testing.assert_close(back, earlier, atol=0.01, rtol=0.01)


def test_the_wrong_order_is_refused(release, later, tmp_path):
    with pytest.raises(ValueError, match="earlier one first"):
        workflow.average(str(later), str(release / "finetuned"), tmp_path)


def test_the_mean_of_fine_tuned_pipelines_still_holds_its_base(release, tmp_path):
    workflow.average(str(release / "finetuned"), str(release / "finetuned"), tmp_path)
    assert answers(tmp_path)[:2] == ["55", "Ada"]


def test_calibrating_keeps_half_precision(later, tmp_path):
    row = {"id": 1, "passage": PASSAGE, "question": QUESTIONS[0], "answers": ["55"]}
    (tmp_path / "tune.jsonl").write_text(json.dumps(row))
    workflow.calibrate(str(later), tmp_path / "model", [tmp_path / "tune.jsonl"])
    for name in ("drop_encoder", "nmn_numeric"):
        saved = weights(tmp_path / "model", name)
        assert {weight.dtype for weight in saved.values()} == {torch.float16}
        torch.testing.assert_close(saved, weights(later, name))
