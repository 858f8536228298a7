"""A thin training loop over a spaCy config, which resumes where `spacy train` would start over."""

import json
import shutil
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training.initialize import init_nlp
from spacy.util import load_config, registry, resolve_dot_names
from thinc.api import Optimizer
from tqdm import tqdm

from . import checkpoints

CHECKPOINT_SECONDS = 120.0
_LOG_STEPS = 25


def train(
    config_path: Path,
    output: Path,
    *,
    overrides: Mapping[str, Any] | None = None,
    gpu: int = -1,
    start_from: Path | None = None,
    checkpoint_seconds: float = CHECKPOINT_SECONDS,
) -> Language:
    """Train to `training.max_steps`, from the checkpoint in `output` if there is one.

    The result is `output/model`. `start_from` is a trained pipeline whose weights a new run takes.
    """
    config = load_config(config_path, overrides=dict(overrides or {}))
    nlp = init_nlp(config, use_gpu=gpu)
    resumed = checkpoints.latest(output)
    done = checkpoints.step_of(resumed) if resumed else 0
    config = nlp.config.interpolate()
    config["corpora"]["train"]["skip"] = done * config["training"]["batcher"]["size"]
    plan = registry.resolve(config["training"], schema=ConfigSchemaTraining)
    corpus, tune = resolve_dot_names(config, [plan["train_corpus"], plan["dev_corpus"]])
    optimizer, total = plan["optimizer"], plan["max_steps"]
    if resumed:
        checkpoints.load_checkpoint(nlp, optimizer, resumed)
    elif start_from:
        checkpoints.load_trained(nlp, start_from)
    for _ in range(done):
        optimizer.step_schedules()

    output.mkdir(parents=True, exist_ok=True)
    losses: dict[str, float] = {}
    seen, saved = 0, time.monotonic()
    steps = tqdm(range(done + 1, total + 1), initial=done, total=total, unit="step", mininterval=5)
    for step, batch in zip(steps, plan["batcher"](corpus(nlp)), strict=False):
        _step(nlp, batch, optimizer, losses, plan)
        seen += len(batch)
        if step == total or time.monotonic() - saved >= checkpoint_seconds:
            checkpoints.save_checkpoint(nlp, optimizer, output, step)
            saved = time.monotonic()
        if step % _LOG_STEPS == 0 or step == total:
            _log(output, step, {name: loss / seen for name, loss in losses.items()})
            losses, seen = {}, 0
        if step % plan["eval_frequency"] == 0:
            scores = nlp.evaluate(list(tune(nlp)))
            _log(output, step, {name: scores[name] for name in ("drop_f1", "drop_em")})
    shutil.rmtree(output / "model", ignore_errors=True)
    checkpoints.save_trained(nlp, output / "model")
    return nlp


def _step(
    nlp: Language, batch: list[Any], optimizer: Optimizer, losses: dict[str, float], plan: Mapping[str, Any]
) -> None:
    frozen = plan["frozen_components"]
    nlp.update(batch, sgd=False, losses=losses, exclude=frozen, annotates=plan["annotating_components"])  # type: ignore[arg-type]
    for name, component in nlp.pipeline:
        if name not in frozen and hasattr(component, "finish_update"):
            component.finish_update(optimizer)
    optimizer.step_schedules()


def _log(output: Path, step: int, figures: Mapping[str, float]) -> None:
    line = json.dumps({"step": step, **{name: round(value, 3) for name, value in figures.items()}})
    tqdm.write(line)
    with (output / "log.jsonl").open("a", encoding="utf8") as log:
        log.write(line + "\n")
