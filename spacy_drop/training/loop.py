"""A thin training loop over a spaCy config, which resumes where `spacy train` would start over."""

import json
import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, cast

import torch
from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training import Example
from spacy.training.initialize import init_nlp
from spacy.util import load_config, registry, resolve_dot_names
from tqdm import tqdm

from ..pipeline.encoder import GOLD, DropEncoder
from ..pipeline.head import HeadPipe
from ..problems.shortlist import WHOLE
from . import checkpoints, corpus, optimizer  # noqa: F401  (the config names the last two)
from .parallel import Worker, workers

CHECKPOINT_SECONDS = 120.0
_LOG_STEPS = 25
_AT_ONCE = 4000
"""Characters of examples of like length. More would outgrow the processor's cache."""


@dataclass(frozen=True)
class Job:
    """A run to `training.max_steps`. `start_from` is a trained pipeline whose weights it takes."""

    config: Path
    output: Path
    overrides: Mapping[str, Any] = field(default_factory=dict)
    gpu: int = -1
    start_from: Path | None = None

    def follow(self, worker: Worker) -> None:
        for _ in _Run(self).steps(worker):
            pass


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

    def steps(self, worker: Worker) -> Iterator[tuple[int, dict[str, float]]]:
        """Each step's number, and the mean losses of this process's examples."""
        frozen, batches = (
            self.plan["frozen_components"],
            self.plan["batcher"](self.corpus(self.nlp)),
        )
        for step, batch in zip(range(self.done + 1, self.total + 1), batches, strict=False):
            own = worker.share_of(batch, _cost)
            losses: dict[str, float] = {}
            encoder = cast(DropEncoder, self.nlp.get_pipe("drop_encoder"))
            for part in _parts(own):
                self.nlp.update(part, sgd=False, exclude=frozen, losses=losses)  # type: ignore[arg-type]
                encoder.backward()
            worker.pool_gradients(self.nlp, 1 / len(batch))
            for name, component in self.nlp.pipeline:
                if name not in frozen and hasattr(component, "finish_update"):
                    component.finish_update(self.optimizer)
            self.optimizer.step_schedules()
            yield step, {name: loss / len(own) for name, loss in losses.items()}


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
    recent: list[dict[str, float]] = []
    saved = time.monotonic()
    processes = min(processes, run.nlp.config["training"]["batcher"]["size"])
    with workers(processes if run.done < run.total else 1, job.follow) as leader:
        steps = tqdm(
            run.steps(leader), initial=run.done, total=run.total, unit="step", mininterval=5
        )
        for step, losses in steps:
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


def _parts(examples: Sequence[Example]) -> Iterator[Sequence[Example]]:
    """`examples` are in falling order of cost, so the first of a part decides its padding."""
    while examples:
        size = (
            len(examples) if torch.cuda.is_initialized() else max(_AT_ONCE // _cost(examples[0]), 1)
        )
        yield examples[:size]
        examples = examples[size:]


def _cost(example: Example) -> int:
    """About how many characters of it the encoder will read."""
    data, budget, _ = example.reference.user_data[GOLD]
    return len(data["question"]) + min(len(data["passage"]), budget or WHOLE)


def _log(output: Path, step: int, figures: Mapping[str, float]) -> None:
    line = json.dumps({"step": step, **{name: round(value, 3) for name, value in figures.items()}})
    tqdm.write(line)
    with (output / "log.jsonl").open("a", encoding="utf8") as log:
        log.write(line + "\n")
