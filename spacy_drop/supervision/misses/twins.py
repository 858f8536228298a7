"""Draws labelled examples, and makes a near miss or an answerable twin of each."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from ...document import read_document
from ...examples import TrainingExample
from ...problems.problem import Problem
from .measures import may_swap, measure_renamed, measure_swapped, thing_swapped, things_of
from .names import name_swapped, names_of
from .owners import owner_named
from .removing import removed
from .swapping import Labels, label_swapped, labels_of, period_swapped
from .varying import renamed, retyped, shuffled, thinned, years_shifted

Rows = Mapping[str, Sequence[Mapping[str, Any]]]
"""The lines of corpus files, by source."""
Maker = Callable[..., TrainingExample | None]
ORIGINS = {
    "documents": 60_000,
    "tatqa": 4000,
    "finqa": 2000,
    "hitab": 1200,
    "table_questions": 5000,
    "written": 5000,
    "varied": 3000,
}
"""The most examples that are drawn from each source."""
_ACCOUNTS, _WRITTEN = ("tatqa", "finqa"), ("documents", "written", "varied")
_REPORT = re.compile(r"(?i)\b(?:years? ended|fiscal|december 31|in (?:thousands|millions))\b")
_OWNER_NAMED = 0.4
_LABELLED_PASSAGES = 400


def near_misses(rows: Rows, rng: Random) -> Iterator[TrainingExample | None]:
    labels = {source: _labels(own, rng) for source, own in rows.items()}
    names = names_of(row["question"] for source in _WRITTEN for row in rows.get(source, ()))
    for source, example in _drawn(rows, rng):
        swapped = partial(label_swapped, labels=labels[source])
        # Removal comes first most often, since its question gives nothing away.
        swaps: list[Maker] = rng.sample([period_swapped, swapped], 2)
        makers: list[Maker] = (
            [removed, removed, removed, *swaps] if rng.random() < 0.75 else [*swaps, removed]
        )
        if source in _WRITTEN:
            makers.insert(rng.choice((0, 0, len(makers))), partial(name_swapped, names=names))
        made = (miss for make in makers if (miss := make(example, rng=rng)) and _declines(miss))
        miss = next(made, None)
        yield miss and _reworded(miss, source, rng)


def answerable_twins(rows: Rows, rng: Random) -> Iterator[TrainingExample | None]:
    labels = {source: _labels(own, rng) for source, own in rows.items()}
    for source, example in _drawn(rows, rng):
        twin, relabelled = example, partial(renamed, labels=labels[source])
        makers: list[Maker] = [thinned, thinned, years_shifted, shuffled, relabelled]
        for make in rng.sample(makers, len(makers)):
            twin = make(twin, rng=rng) or twin
            if twin is not example and (source != "documents" or rng.random() < 0.5):
                break
        yield None if twin is example else _reworded(twin, source, rng)


def with_owners(rows: Rows, rng: Random) -> Iterator[TrainingExample | None]:
    """The data sets' questions on accounts, and those made by rule on the same tables."""
    accounts = {source: rows.get(source, ()) for source in _ACCOUNTS}
    made = rows.get("table_questions", ())
    accounts["table_questions"] = [row for row in made if _REPORT.search(row["passage"])]
    for _, example in _drawn(accounts, rng):
        twin = owner_named(example, rng)
        yield None if twin is example else retyped(twin, rng)


def other_measures(rows: Rows, rng: Random) -> Iterator[TrainingExample | None]:
    things = things_of(row for source in _WRITTEN for row in rows.get(source, ()))
    apt = {name: [row for row in own if may_swap(row["question"])] for name, own in rows.items()}
    for source, example in _drawn(apt, rng):
        new = thing_swapped(example, things, rng) or measure_swapped(example, rng)
        is_sound = new and (_declines(new) or not new.unmatched)
        yield _reworded(new, source, rng) if new and is_sound else None
        if twin := measure_renamed(example, rng):
            yield _reworded(twin, source, rng)


def _reworded(example: TrainingExample, source: str, rng: Random) -> TrainingExample:
    named = source in _ACCOUNTS and rng.random() < _OWNER_NAMED
    return retyped(owner_named(example, rng) if named else example, rng)


def _declines(miss: TrainingExample) -> bool:
    if not (miss.groundings and miss.unmatched and miss.groundings[0].declines):
        return False
    return miss.groundings[0].among(miss.problem) is not None


def _drawn(rows: Rows, rng: Random) -> Iterator[tuple[str, TrainingExample]]:
    """Those with one sure program, in the files' order so that a passage is read once."""
    for source, own in rows.items():
        for index in sorted(rng.sample(range(len(own)), min(len(own), ORIGINS[source]))):
            example = TrainingExample.from_dict(own[index])
            best = example.groundings[:1]
            if best and not (
                best[0].declines or best[0].weight < -0.5 or any(p.drawn for p in best[0].picks)
            ):
                yield source, example


def _labels(rows: Sequence[Mapping[str, Any]], rng: Random) -> Labels:
    found: dict[str, set[str]] = defaultdict(set)
    passages = sorted({row["passage"] for row in rows if "|" in row["passage"]})
    for passage in rng.sample(passages, min(len(passages), _LABELLED_PASSAGES)):
        problem = Problem.of("", read_document(passage), shown=())
        for label, kind in labels_of(problem):
            found[kind].add(label.of(problem.text))
    return {kind: sorted(texts) for kind, texts in found.items()}


TWINS = {
    "near_misses": near_misses,
    "answerable_twins": answerable_twins,
    "owners": with_owners,
    "other_measures": other_measures,
}
