"""Fine-tunes a trained pipeline on rows with answers and no programs."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import srsly
from spacy.language import Language

from ..datasets import Item
from ..supervision.conversion import as_record, written_records
from ..supervision.generator import generate
from ..supervision.labelling import label
from ..training.checkpoints import save_trained
from ..training.loop import Job, train
from .scoring import answer_all

_HELD_OUT = 0.2
_OWN_SHARE = 0.6
"""The rest are generated examples of every program, so that none is forgotten."""
_BATCH, _RATE, _MIN_STEPS = 10, 3e-4, 10


@dataclass(frozen=True)
class Tuned:
    nlp: Language
    unusable: list[Item]
    """Rows whose answer no program reaches."""
    trained_on: int
    held_out: int
    f1_before: float
    f1_after: float


def finetune(
    nlp: Language, items: Sequence[Item], *, epochs: int, gpu: int = -1, processes: int = 1
) -> Tuned:
    """Whole passages are held out, so that the scores are on text that training never saw."""
    passages = sorted({item.passage for item in items})
    if len(passages) < 2:
        raise ValueError("Fine-tuning needs at least two passages, since some are held out.")
    held = set(random.Random(0).sample(passages, max(round(_HELD_OUT * len(passages)), 1)))
    test = [item for item in items if item.passage in held]
    labelled = [
        (item, label(item.question, item.passage, item.answers[0] if item.answers else ()))
        for item in items
        if item.passage not in held
    ]
    records = [as_record("own", lesson) for _, lesson in labelled if lesson]
    if not records:
        raise ValueError("No program reaches the answer of any row, so there is nothing to learn.")
    before = _f1(nlp, test)
    steps = max(round(epochs * len(records) / _OWN_SHARE / _BATCH), _MIN_STEPS)
    generated = written_records("generated", "\n".join(generate(1, steps * _BATCH // 4)), [])
    with TemporaryDirectory() as name:
        folder = Path(name)
        save_trained(nlp, folder / "start")
        srsly.write_jsonl(folder / "lessons.jsonl", [*records, *generated])
        job = Job(
            folder / "start" / "config.cfg",
            folder / "run",
            _recipe(folder, steps),
            gpu,
            folder / "start",
        )
        tuned = train(job, processes=processes)
    unusable = [item for item, lesson in labelled if not lesson]
    return Tuned(tuned, unusable, len(records), len(test), before, _f1(tuned, test))


def _recipe(corpus: Path, steps: int) -> dict[str, object]:
    mix = {"own": _OWN_SHARE, "generated": 1 - _OWN_SHARE}
    return {
        "paths.train": str(corpus),
        "corpora.train.stages": {"only": {"examples": 0, "short": 0.0, "mix": mix}},
        "training.max_steps": steps,
        "training.eval_frequency": steps + 1,
        "training.batcher.size": _BATCH,
        "training.optimizer.learn_rate.rate": _RATE,
        "training.optimizer.learn_rate.warmup": 5,
        "training.optimizer.learn_rate.cooldown": steps,
        "training.optimizer.learn_rate.total": steps,
    }


def _f1(nlp: Language, items: Sequence[Item]) -> float:
    return 100 * fmean(scored.f1 for scored, _ in answer_all(nlp, items))
