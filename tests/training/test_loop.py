"""Training, saving and resuming, with the real components on a tiny random encoder."""

import json
import subprocess
import sys
import time
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest
import spacy
import srsly
import torch
from safetensors.torch import load_file
from spacy.cli.train import train as spacy_train

import spacy_drop
from spacy_drop.supervision.rehearsal import SAMPLE
from spacy_drop.supervision.written import read_written
from spacy_drop.training.corpus import training_example
from spacy_drop.training.gradients import Weights
from spacy_drop.training.loop import Job, train
from spacy_drop.training.optimizer import trapezoid
from spacy_drop.training.parallel import gradients

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
PASSAGE = "The mill sold 40 sacks in May and 15 in June. Ada and Ben work there."
WRITTEN = """
P The mill sold {a 40} sacks in May and {b 15} in June. {c Ada} and {d Ben} work there.
Q How many more sacks were sold in {A May} than in {B June}? | difference(number(a), number(b)) | 25
Q What was the total? | sum(numbers(a b)) | 55
Q Who is named first? | span(c) | Ada
Q How many people work there? | count(things(c d)) | 2
"""
ANSWERS = {
    "How many more sacks were sold in May than in June?": "25",
    "What was the total?": "55",
    "Who is named first?": "Ada",
    "How many people work there?": "2",
}


@pytest.fixture(scope="module")
def job(tiny_job):
    return tiny_job(WRITTEN, 120)


@pytest.fixture(scope="module")
def trained(job):
    return train(job)


def results(nlp):
    return [doc._.reasoning.to_dict() for doc in spacy_drop.ask(nlp, PASSAGE, ANSWERS)]


def command(job, output, steps):
    settings = {**job.overrides, "training.max_steps": steps}
    return [
        *(sys.executable, "-m", "spacy_drop.cli", "train", job.config, output),
        *("--processes=2", "--checkpoint-seconds=0"),
        *(f"--set={name}={value}" for name, value in settings.items()),
    ]


def test_every_component_learns(trained):
    docs = spacy_drop.ask(trained, PASSAGE, ANSWERS)
    assert [doc._.answer for doc in docs] == list(ANSWERS.values())
    assert docs[0]._.pointers["entities"] == ["May", "June"]
    assert trained.get_pipe("drop_encoder").model.network.trained.adapters[0]["query"].up.any()


def test_a_fresh_process_gives_the_same_results(trained, job):
    script = (
        "import json, sys, spacy, spacy_drop\n"
        "docs = spacy_drop.ask(spacy.load(sys.argv[1]), sys.argv[2], sys.argv[3:])\n"
        "print(json.dumps([doc._.reasoning.to_dict() for doc in docs]))"
    )
    arguments = [sys.executable, "-c", script, job.output / "model", PASSAGE, *ANSWERS]
    assert json.loads(subprocess.check_output(arguments)) == results(
        spacy.load(job.output / "model")
    )


def test_bytes_and_sourcing_give_the_same_results(trained, job):
    copy = spacy.util.load_model_from_config(trained.config).from_bytes(trained.to_bytes())
    assert results(copy) == results(trained)
    # The folder's weights are in half precision.
    saved = results(spacy_drop.add_to(spacy.blank("en"), source=job.output / "model"))
    assert [(r["parts"], r["steps"]) for r in saved] == [
        (r["parts"], r["steps"]) for r in results(trained)
    ]


def test_another_base_encoder_is_refused(trained, tmp_path):
    trained.to_disk(tmp_path)
    path = tmp_path / "drop_encoder" / "settings.json"
    path.write_text(json.dumps({**json.loads(path.read_text()), "fingerprint": "0"}))
    with pytest.raises(ValueError, match="not those that this pipeline was trained on"):
        spacy.load(tmp_path)


def test_a_newer_saved_pipeline_is_refused(trained, tmp_path):
    trained.to_disk(tmp_path)
    path = tmp_path / "span_qa" / "settings.json"
    path.write_text(json.dumps({**json.loads(path.read_text()), "format": 99}))
    with pytest.raises(ValueError, match=r"format 99.*Upgrade"):
        spacy.load(tmp_path)


def test_a_run_does_not_resume_with_another_model(trained, job):
    other = {**job.overrides, "components.nmn_numeric.model.question_aware": False}
    with pytest.raises(ValueError, match="another model or corpus"):
        train(replace(job, overrides=other))


def test_the_corpus_may_change_between_stages_only(tiny_job):
    job = tiny_job(WRITTEN, 2)

    def run(steps):
        settings = {"training.max_steps": steps, "training.eval_frequency": 2}
        train(replace(job, overrides={**job.overrides, **settings}))
        source = job.output.parent / "documents.jsonl"
        source.write_text(source.read_text() * 2)

    run(2)
    run(3)
    with pytest.raises(ValueError, match="another model or corpus"):
        run(4)


def test_each_stage_warms_up_and_cools_down_from_a_lower_level():
    rates = islice(trapezoid(8, warmup=2, cooldown=2, total=10, stage=5, decay=0.5), 10)
    assert list(rates) == [4, 8, 8, 8, 4, 2, 4, 4, 4, 2]


def test_several_processes_find_the_gradient_that_one_finds(trained, job):
    nlp = spacy.load(job.output / "model", config={"components.drop_encoder.model.fast": False})
    batch = [training_example(nlp, one.to_dict(), None, 0) for one in read_written(WRITTEN)]

    def gradient(processes):
        (losses,) = gradients(nlp, [batch], [], processes)
        found = torch.empty(sum((weights := Weights(nlp)).sizes))
        weights.move_gradient(found)
        return losses, found

    (losses, alone), (shared_losses, shared) = gradient(1), gradient(3)
    assert alone.any()
    assert shared_losses == pytest.approx(losses, abs=1e-4)
    torch.testing.assert_close(shared, alone, atol=1e-4, rtol=1e-2)


def test_a_killed_run_resumes_to_the_same_weights(job, tmp_path):
    subprocess.run(command(job, tmp_path / "whole", 30), check=True)
    process = subprocess.Popen(command(job, tmp_path / "killed", 30))
    while process.poll() is None and not list((tmp_path / "killed").glob("step-*")):
        time.sleep(0.02)
    process.kill()
    process.wait()
    assert not (tmp_path / "killed" / "model").exists()
    subprocess.run(command(job, tmp_path / "killed", 30), check=True)
    for name in ("drop_encoder", "nmn_numeric"):
        whole, resumed = (
            load_file(tmp_path / run / "model" / name / "weights.safetensors")
            for run in ("whole", "killed")
        )
        torch.testing.assert_close(resumed, whole)


@pytest.mark.parametrize("config", ["cpu.cfg", "gpu.cfg", "long.cfg"])
def test_the_configs_work_with_spacy_train(tiny_job, tmp_path, config):
    job = tiny_job(WRITTEN, 2, config)
    flags = [f"--{name}={value}" for name, value in job.overrides.items()]
    command = [sys.executable, "-m", "spacy", "train", job.config, "--output", tmp_path, *flags]
    subprocess.run([*command, "--training.eval_frequency=2"], check=True)
    nlp = spacy.load(tmp_path / "model-last")
    assert 0 <= nlp.meta["performance"]["drop_f1"] <= 1
    assert len(results(nlp)) == len(ANSWERS)


@pytest.fixture
def gpu():
    if not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    spacy.require_gpu()
    yield
    spacy.require_cpu()


@pytest.mark.gpu
def test_weights_trained_on_a_gpu_answer_on_a_cpu(job, tmp_path, gpu):
    on_gpu = train(replace(job, output=tmp_path, gpu=0))
    assert on_gpu.get_pipe("drop_encoder").model.network.trained.hints.is_cuda
    assert [result["parts"][0] for result in results(on_gpu)] == list(ANSWERS.values())
    spacy.require_cpu()
    on_cpu = spacy.load(tmp_path / "model")
    assert [result["parts"][0] for result in results(on_cpu)] == list(ANSWERS.values())


@pytest.mark.gpu
def test_several_processes_share_a_gpu(job, tmp_path, gpu):
    train(replace(job, output=tmp_path, gpu=0), processes=2)
    spacy.require_cpu()
    on_cpu = spacy.load(tmp_path / "model")
    assert [result["parts"][0] for result in results(on_cpu)] == list(ANSWERS.values())


@pytest.mark.gpu
def test_a_gpu_agrees_with_the_cpu(trained, job, gpu):
    plain = {"components.drop_encoder.model.fast": False}
    on_gpu = results(spacy.load(job.output / "model", config=plain))
    spacy.require_cpu()
    on_cpu = results(spacy.load(job.output / "model", config=plain))
    for ours, theirs in zip(on_gpu, on_cpu, strict=True):
        assert ours["steps"] == theirs["steps"]
        assert ours["confidence"] == pytest.approx(theirs["confidence"], abs=0.01)


@pytest.mark.gpu
def test_the_gpu_config_trains_on_every_kind_of_example_and_resumes(tiny_job, tmp_path, gpu):
    job = tiny_job(SAMPLE.read_text(encoding="utf8"), 50, "gpu.cfg")
    small = {name: value for name, value in job.overrides.items() if "training." not in name}
    small |= {"training.eval_frequency": 25}
    for steps in (25, 50):
        overrides = {**small, "training.max_steps": steps}
        overrides["training.optimizer.learn_rate.warmup"] = 1
        overrides["training.optimizer.learn_rate.cooldown"] = 1
        train(Job(ROOT / "configs" / "gpu.cfg", tmp_path / "run", overrides, gpu=0))
    log = list(srsly.read_jsonl(tmp_path / "run" / "log.jsonl"))
    first, second = (line["nmn_numeric"] for line in log if "nmn_numeric" in line)
    assert second < first
    assert [line["step"] for line in log if "drop_f1" in line] == [25, 50]


@pytest.mark.gpu
def test_spacy_train_runs_on_a_gpu(tiny_job, tmp_path, gpu):
    job = tiny_job(WRITTEN, 2, "gpu.cfg")
    overrides = {**job.overrides, "training.max_steps": 2, "training.eval_frequency": 2}
    spacy_train(ROOT / "configs" / "gpu.cfg", tmp_path, use_gpu=0, overrides=overrides)
    nlp = spacy.load(tmp_path / "model-last")
    assert nlp.get_pipe("drop_encoder").model.network.trained.hints.is_cuda
    assert len(results(nlp)) == len(ANSWERS)
