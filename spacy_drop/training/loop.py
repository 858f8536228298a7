"""A thin training loop over a spaCy config, which resumes where `spacy train` would start over."""

import json
import shutil
import time
from collections.abc import Generator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training.initialize import init_nlp
from spacy.util import load_config, registry, resolve_dot_names
from tqdm import tqdm

from ..pipeline.head import HeadPipe
from . import checkpoints, corpus, optimizer  # noqa: F401  (the config names the last two)
from .gradients import Losses
from .parallel import gradients

CHECKPOINT_SECONDS = 120.0
_LOG_STEPS = 25


@dataclass(frozen=True)
class Job:
    """A run to `training.max_steps`. `start_from` is a trained pipeline whose weights it takes."""

    config: Path
    output: Path
    overrides: Mapping[str, Any] = field(default_factory=dict)
    gpu: int = -1
    start_from: Path | None = None


class _Run:
    """A job's pipeline and optimiser, at the step where its last checkpoint left them."""

    def __init__(self, job: Job) -> None:
        self.nlp = init_nlp(load_config(job.config, overrides=dict(job.overrides)), use_gpu=job.gpu)
        resumed = checkpoints.latest(job.output)
        self.done = checkpoints.step_of(resumed) if resumed else 0
        config = self.nlp.config.interpolate()
        between_stages = self.done % config["training"]["eval_frequency"] == 0
        examples = Path(config["corpora"]["train"]["path"])
        checkpoints.claim(job.output, self.nlp, examples, new_examples=between_stages)
        config["corpora"]["train"]["skip"] = self.done * config["training"]["batcher"]["size"]
        self.plan = registry.resolve(config["training"], schema=ConfigSchemaTraining)
        names = [self.plan["train_corpus"], self.plan["dev_corpus"]]
        self.corpus, self.tune = resolve_dot_names(config, names)
        self.optimizer, self.total = self.plan["optimizer"], self.plan["max_steps"]
        if resumed:
            checkpoints.load_checkpoint(self.nlp, self.optimizer, resumed)
        elif job.start_from:
            _start_from(self.nlp, job.start_from)
        for _ in range(self.done):
            self.optimizer.step_schedules()

    def steps(self, processes: int, gpu: int) -> Generator[tuple[int, Losses]]:
        """Each step's number, and the mean losses of its examples."""
        if self.done >= self.total:
            return
        frozen = self.plan["frozen_components"]
        batches = islice(self.plan["batcher"](self.corpus(self.nlp)), self.total - self.done)
        learned = gradients(self.nlp, batches, frozen, processes, gpu)
        for step, losses in enumerate(learned, self.done + 1):
            for name, component in self.nlp.pipeline:
                if name not in frozen and hasattr(component, "finish_update"):
                    component.finish_update(self.optimizer)
            self.optimizer.step_schedules()
            yield step, losses


def train(
    job: Job, *, processes: int = 1, checkpoint_seconds: float = CHECKPOINT_SECONDS
) -> Language:
    """Train, from the checkpoint in `job.output` if there is one.

    The end of each stage of `eval_frequency` steps, and of the run, saves `model` there.
    """
    run = _Run(job)
    if run.done >= run.total:
        tqdm.write(
            f"{job.output} is at step {run.done} already. Delete it to train from the start."
        )
    recent: list[Losses] = []
    saved = time.monotonic()
    processes = min(processes, run.nlp.config["training"]["batcher"]["size"])
    with closing(run.steps(processes, job.gpu)) as steps:
        shown = tqdm(steps, initial=run.done, total=run.total, unit="step", mininterval=5)
        for step, losses in shown:
            recent.append(losses)
            ends_stage = step % run.plan["eval_frequency"] == 0
            if ends_stage or step == run.total or time.monotonic() - saved >= checkpoint_seconds:
                checkpoints.save_checkpoint(run.nlp, run.optimizer, job.output, step)
                saved = time.monotonic()
            if step % _LOG_STEPS == 0 or step == run.total:
                _log(job.output, step, {k: sum(r[k] for r in recent) / len(recent) for k in losses})
                recent = []
            if ends_stage:
                _save_model(run.nlp, job.output)
                scores = run.nlp.evaluate(list(run.tune(run.nlp)))
                _log(job.output, step, {name: scores[name] for name in ("drop_f1", "drop_em")})
    _save_model(run.nlp, job.output)
    return run.nlp


def _save_model(nlp: Language, output: Path) -> None:
    shutil.rmtree(output / "model", ignore_errors=True)
    checkpoints.save_trained(nlp, output / "model", half=True)


def _start_from(nlp: Language, folder: Path) -> None:
    """Take a trained pipeline's weights, and keep the outputs that it lacks."""
    heads = [component for _, component in nlp.pipeline if isinstance(component, HeadPipe)]
    wanted = [{key: head.cfg[key] for key in head.settings()} for head in heads]
    checkpoints.load_trained(nlp, folder)
    for head, settings in zip(heads, wanted, strict=True):
        head.extend(settings)


def _log(output: Path, step: int, figures: Mapping[str, float]) -> None:
    line = json.dumps({"step": step, **{name: round(value, 3) for name, value in figures.items()}})
    tqdm.write(line)
    with (output / "log.jsonl").open("a", encoding="utf8") as log:
        log.write(line + "\n")
