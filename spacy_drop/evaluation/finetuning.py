"""Fine-tunes a trained pipeline on rows with answers and no programs."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import cast

from spacy.language import Language

from ..datasets import Item
from ..pipeline.encoder import DropEncoder
from ..pipeline.numeric import NumericModules
from ..pipeline.reader import DropReader
from ..supervision.rehearsal import rehearsal_examples
from ..supervision.rows import row_examples
from ..training.convert import write_source
from ..training.corpus import common_programs
from ..training.loop import Job, train
from .scoring import answer_all

_HELD_OUT = 0.2
_OWN_SHARE = 0.6
"""The rest are the rehearsal examples, so that other programs are not forgotten."""
_BATCH, _RATE, _MIN_STEPS = 10, 3e-4, 10


@dataclass(frozen=True)
class Tuned:
    nlp: Language
    unusable: list[Item]
    """Rows that are too long, or whose answer no program reaches."""
    trained_on: int
    held_out: int
    f1_before: float
    f1_after: float


def finetune(
    nlp: Language, items: Sequence[Item], *, epochs: int, gpu: int = -1, processes: int = 1
) -> Tuned:
    """Whole passages are held out, so that the scores are on text that training never saw."""
    if nlp.pipe_names[:1] + nlp.pipe_names[-1:] != ["drop_reader", "drop_answer"]:
        raise ValueError("Fine-tune the reasoner alone, and then add it with add_to(source=...).")
    passages = sorted({item.passage for item in items})
    if len(passages) < 2:
        raise ValueError("Fine-tuning needs at least two passages, since some are held out.")
    held = set(random.Random(0).sample(passages, max(round(_HELD_OUT * len(passages)), 1)))
    test = [item for item in items if item.passage in held]
    rows, reader = [i for i in items if i.passage not in held], nlp.get_pipe("drop_reader")
    labelled = dict(row_examples(item for item in rows if _fits(item, cast(DropReader, reader))))
    examples = [example for item in rows if (example := labelled.get(item))]
    if not examples:
        raise ValueError("No program reaches the answer of any row, so there is nothing to learn.")
    before = _f1(nlp, test)
    steps = max(round(epochs * len(examples) / _OWN_SHARE / _BATCH), _MIN_STEPS)
    with TemporaryDirectory() as name:
        folder = Path(name)
        nlp.to_disk(folder / "start")
        write_source(folder / "own.jsonl", lambda: examples)
        write_source(folder / "rehearsal.jsonl", rehearsal_examples)
        job = Job(
            folder / "start" / "config.cfg",
            folder / "run",
            _recipe(folder, steps) | _composer_share(nlp),
            gpu,
            folder / "start",
        )
        tuned = train(job, processes=processes)
    # Training read the base from the copy just deleted, so that it needed no network.
    base = nlp.get_pipe_config("drop_encoder")["model"]["name"]
    tuned.get_pipe_config("drop_encoder")["model"]["name"] = base
    cast(DropEncoder, tuned.get_pipe("drop_encoder")).model.base_name = base
    unusable = [item for item in rows if not labelled.get(item)]
    return Tuned(tuned, unusable, len(examples), len(test), before, _f1(tuned, test))


def _fits(item: Item, reader: DropReader) -> bool:
    return len(item.question) <= reader.max_question and len(item.passage) <= reader.max_passage


def _composer_share(nlp: Language) -> dict[str, object]:
    """Weights of format 1 gain a composer here, too briefly trained to outvote their templates."""
    has_one = cast(NumericModules, nlp.get_pipe("nmn_numeric")).cfg.get("steps")
    return {} if has_one else {"components.drop_answer.composed_weight": 0.0}


def _recipe(corpus: Path, steps: int) -> dict[str, object]:
    mix = {"own": _OWN_SHARE, "rehearsal": 1 - _OWN_SHARE}
    programs = common_programs(str(corpus), least_otherwise=1)
    return {
        "paths.train": str(corpus),
        "components.drop_encoder.model.name": str(corpus / "start" / "drop_encoder" / "base"),
        "corpora.train.stages": {"only": {"examples": 0, "short": 0.0, "mix": mix}},
        "initialize.components": {"drop_template_classifier": {"programs": programs}},
        "training.max_steps": steps,
        "training.eval_frequency": steps + 1,
        "training.batcher.size": _BATCH,
        "training.optimizer.learn_rate.rate": _RATE,
        "training.optimizer.learn_rate.warmup": 5,
        "training.optimizer.learn_rate.cooldown": steps,
        "training.optimizer.learn_rate.total": steps,
        "training.optimizer.learn_rate.stage": 0,
        "training.optimizer.wording_decay": 0.0,
    }


def _f1(nlp: Language, items: Sequence[Item]) -> float:
    return 100 * fmean(scored.f1 for scored, _ in answer_all(nlp, items))
