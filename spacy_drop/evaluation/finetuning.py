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
from ..ml.encoder import PairEncoder
from ..pipeline.reader import MAX_PASSAGE, MAX_QUESTION
from ..programs.lessons import Lesson
from ..supervision.conversion import as_record, written_records
from ..supervision.generator import generate
from ..supervision.labelling import label
from ..text.case import read_case
from ..training.loop import Job, train
from .scoring import answer_all

_HELD_OUT = 0.2
_LONG = 4000
_OWN_SHARE = 0.6
"""The rest are generated examples of every program, so that none is forgotten."""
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
    encoder = nlp.get_pipe("drop_encoder").model  # type: ignore[attr-defined]
    labelled = [(item, _lesson(item, encoder)) for item in items if item.passage not in held]
    records = [as_record("own", lesson) for _, lesson in labelled if lesson]
    if not records:
        raise ValueError("No program reaches the answer of any row, so there is nothing to learn.")
    before = _f1(nlp, test)
    steps = max(round(epochs * len(records) / _OWN_SHARE / _BATCH), _MIN_STEPS)
    generated = written_records("generated", "\n".join(generate(1, steps * _BATCH // 4)), [])
    with TemporaryDirectory() as name:
        folder = Path(name)
        nlp.to_disk(folder / "start")
        srsly.write_jsonl(folder / "lessons.jsonl", [*records, *generated])
        job = Job(
            folder / "start" / "config.cfg",
            folder / "run",
            _recipe(folder, steps),
            gpu,
            folder / "start",
        )
        tuned = train(job, processes=processes)
    # Training read the base from the copy just deleted, so that it needed no network.
    tuned.config["components"]["drop_encoder"] = nlp.config["components"]["drop_encoder"]
    unusable = [item for item, lesson in labelled if not lesson]
    return Tuned(tuned, unusable, len(records), len(test), before, _f1(tuned, test))


def _lesson(item: Item, encoder: PairEncoder) -> Lesson | None:
    if len(item.question) > MAX_QUESTION or len(item.passage) > MAX_PASSAGE:
        return None
    answer, case = item.answers[0] if item.answers else (), read_case(item.question, item.passage)
    if not case.asked or not case.passage.end:
        return None
    if len(item.passage) <= _LONG:
        return label(item.question, item.passage, answer)
    # As when answering. It also bounds the memory of a backward pass.
    (read,) = encoder.read([case])
    passage = " ".join(sentence.of(case.text) for sentence in read.layout.case.sentences[:-1])
    return label(item.question, passage, answer) if 0 < len(passage) <= 2 * _LONG else None


def _recipe(corpus: Path, steps: int) -> dict[str, object]:
    mix = {"own": _OWN_SHARE, "generated": 1 - _OWN_SHARE}
    return {
        "paths.train": str(corpus),
        "components.drop_encoder.model.name": str(corpus / "start" / "drop_encoder" / "base"),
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
