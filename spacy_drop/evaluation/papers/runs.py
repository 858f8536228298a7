"""Short training runs from scratch, which resume, and whose scores are kept."""

import hashlib
import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import spacy
from spacy.util import load_config

from ...datasets import Item
from ...training import checkpoints
from ...training.loop import Job, train
from .study import Study
from .subset import Scores, scores

_SCHEDULE = "training.optimizer.learn_rate"


@dataclass(frozen=True)
class Run:
    name: str
    steps: int
    overrides: Mapping[str, Any]


@dataclass(frozen=True)
class Result:
    minutes: float
    scores: Scores


def shortened(config: Mapping[str, Any], steps: int) -> dict[str, Any]:
    """Overrides that shrink the schedule and the corpus's stages in proportion to the steps."""
    share = steps / config["training"]["max_steps"]
    schedule = config["training"]["optimizer"]["learn_rate"]
    lengths = {f"{_SCHEDULE}.{part}": schedule[part] for part in ("warmup", "cooldown")}
    for name, stage in config["corpora"]["train"]["stages"].items():
        lengths[f"corpora.train.stages.{name}.examples"] = stage["examples"]
    return {
        **{name: round(share * length) for name, length in lengths.items()},
        "training.max_steps": steps,
        "training.eval_frequency": steps + 1,
    }


def result(study: Study, run: Run, items: Sequence[Item]) -> Result:
    """Train and score, as far as an earlier command has not."""
    corpus, folder = study.corpus(), study.output / "runs" / f"{run.name}-{run.steps}"
    overrides = {**shortened(load_config(study.config), run.steps), **run.overrides}
    _claim(folder, load_config(study.config, overrides=dict(overrides)).to_str(), corpus)
    asked = hashlib.sha256(json.dumps([item.id for item in items]).encode()).hexdigest()
    kept = folder / f"scores-{asked[:12]}.json"
    if not kept.exists():
        print(f"Run {folder.name}", flush=True)
        _minutes(folder)
        job = Job(study.config, folder, {**overrides, "paths.train": str(corpus)}, study.gpu)
        train(job, processes=study.processes)
        nlp = spacy.load(folder / "model", config={"components.drop_answer.threshold": 0.0})
        found = Result(_minutes(folder), scores(nlp, items))
        _write(kept, vars(found))
    return Result(**json.loads(kept.read_text()))


def _claim(folder: Path, config: str, corpus: Path) -> None:
    """Rows are comparable only if those kept from earlier had the same recipe."""
    digest = hashlib.sha256(config.encode())
    for examples in sorted(corpus.glob("*.jsonl")):
        digest.update(examples.read_bytes())
    note = folder / "claim.json"
    if not checkpoints.latest(folder) or not note.exists():
        folder.mkdir(parents=True, exist_ok=True)
        _write(note, digest.hexdigest())
    elif json.loads(note.read_text()) != digest.hexdigest():
        raise ValueError(
            f"{folder} was trained with another config or corpus. Delete {folder.parent} to "
            "start over, or give another output folder."
        )


def _minutes(folder: Path) -> float:
    """The training time so far. Each call adds the time from the last call to the checkpoint
    made since, so that a killed run counts the work that it kept.
    """
    path, seconds = folder / "clock.json", 0.0
    if path.exists() and (checkpoint := checkpoints.latest(folder)):
        clock = json.loads(path.read_text())
        seconds = clock["seconds"] + max(checkpoint.stat().st_mtime - clock["since"], 0.0)
    _write(path, {"seconds": seconds, "since": time.time()})
    return round(seconds / 60, 1)


def _write(path: Path, data: object) -> None:
    partial = path.with_suffix(".partial")
    partial.write_text(json.dumps(data))
    partial.replace(path)
