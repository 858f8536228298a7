"""Narrows a long document to the sentences that bear on the question."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from heapq import nlargest
from typing import TypeVar

from ..mentions import Extent
from .case import Case
from .words import STOP_WORDS, stem

E = TypeVar("E", bound=Extent)

_LIKELY, _PLAUSIBLE, _POSSIBLE = 0.6, 0.4, 0.2
"""Shares of the best sentence's chance."""
_OFF_TOPIC = 0.3
"""What is left of a chance far from any word of the question. Beside the most of them it is 1.3."""
_KEPT_SHARE = 0.6
"""Of the best sentence's score. However many sentences reach it, all are kept."""
_CONTEXT = 0.5
"""The weight of a question word that stands only in a neighbouring sentence."""
_BEFORE, _AFTER = 1, 2
_SHORT_LINE = 60
_MODELS = 2
"""How many of the best seeds other sentences are compared with."""
_ASKING = frozenset(
    map(stem, ("many", "much", "more", "fewer", "less", "total", "difference", "first", "number"))
)


def focused(case: Case, chances: Sequence[float], sure_places: int = 0) -> Case:
    """The same text and offsets, with fewer sentences and only their mentions and words.

    `chances` are each sentence's of holding evidence. It keeps the likeliest, those that share the
    question's rarer words unless they are unlikely, those worded like either, and their neighbours,
    which may go on with a pronoun or a bare number. The `sure_places` likeliest are kept even if
    they are far from the question's words.
    """
    stems: list[set[str]] = [set() for _ in case.sentences]
    for word in case.words:
        if (text := word.of(case.text).lower())[0].isalnum() and text not in STOP_WORDS:
            stems[case.sentence_of(word)].add(stem(text))
    wanted = stems.pop() - _ASKING
    matches = [own & wanted for own in stems]
    scores = [p * t for p, t in zip(chances, _topical(case, matches), strict=True)]
    plausible = _reaching(scores, _PLAUSIBLE) | _reaching(chances, _PLAUSIBLE)
    seeds = _seeds(matches) & plausible | _reaching(scores, _LIKELY)
    seeds |= _other_parts(case, stems, wanted, seeds, _reaching(chances, _POSSIBLE))
    seeds.update(nlargest(sure_places, range(len(chances)), key=chances.__getitem__))
    kept = {len(stems), *seeds}
    for seed in seeds:
        kept.update(_neighbours(case, seed, -1, _BEFORE, seeds))
        kept.update(_neighbours(case, seed, 1, _AFTER, seeds))

    def inside(extents: tuple[E, ...]) -> tuple[E, ...]:
        return tuple(extent for extent in extents if case.sentence_of(extent) in kept)

    return replace(
        case,
        sentences=inside(case.sentences),
        numbers=inside(case.numbers),
        dates=inside(case.dates),
        words=inside(case.words),
    )


def _reaching(scores: Sequence[float], share: float) -> set[int]:
    floor = share * max(scores)
    return {i for i, score in enumerate(scores) if score >= floor}


def _rarity(matches: list[set[str]]) -> dict[str, float]:
    counts = Counter(term for own in matches for term in own)
    return {term: math.log(1 + len(matches) / count) for term, count in counts.items()}


def _topical(case: Case, matches: list[set[str]]) -> list[float]:
    """A factor for each sentence, by how much of the question it and its neighbours have."""
    rarity, scores = _rarity(matches), []
    for i in range(len(matches)):
        near = (i, *_neighbours(case, i, -1, _AFTER, ()), *_neighbours(case, i, 1, _BEFORE, ()))
        scores.append(math.fsum(rarity[term] for term in set().union(*(matches[n] for n in near))))
    return [_OFF_TOPIC + score / (max(scores) or 1) for score in scores]


def _seeds(matches: list[set[str]]) -> set[int]:
    rarity = _rarity(matches)

    def weight(terms: Collection[str]) -> float:
        return math.fsum(rarity[term] for term in terms)

    scores = [
        weight(own) + _CONTEXT * weight(set().union(*matches[max(i - 1, 0) : i + 2]) - own)
        if own
        else 0.0
        for i, own in enumerate(matches)
    ]
    floor = _KEPT_SHARE * max(scores)
    seeds = {i for i, score in enumerate(scores) if score and score >= floor}
    # Two operands may be pages apart, and only one of them beside the rest of the question's words.
    for term in sorted(set(rarity).difference(*(matches[i] for i in seeds))):
        seeds.add(max((i for i, own in enumerate(matches) if term in own), key=scores.__getitem__))
    # A part of a sum or count repeats the words of another part, whatever stands around it.
    repeated = {frozenset(matches[i]) for i in seeds if weight(matches[i]) >= floor / 2}
    return seeds | {i for i, own in enumerate(matches) if any(terms <= own for terms in repeated)}


def _other_parts(
    case: Case, stems: list[set[str]], wanted: set[str], seeds: set[int], possible: set[int]
) -> set[int]:
    """Sentences whose amounts may belong in one sum or count with a seed's.

    They share much of its wording or, if `possible`, a word of the question or a word and a unit.
    """
    units: dict[int, set[str | None]] = defaultdict(set)
    for mention in case.numbers:
        if mention.kind == "amount" and case.passage.holds(mention):
            units[case.sentence_of(mention)].add(mention.unit)
    words = {i: frozenset(s for s in stems[i] if not s[0].isdigit()) for i in units}
    best = sorted(seeds & set(units), key=lambda i: (-len(words[i] & wanted), i))[:_MODELS]

    def parallel(a: int, b: int) -> bool:
        shared, alike = words[a] & words[b], units[a] & units[b] - {None}
        half = 2 * len(shared) >= max(len(words[a]), len(words[b]))
        return bool(shared and (half or (a in possible and (shared & wanted or alike))))

    return {i for i in units if any(parallel(i, model) for model in best)}


def _neighbours(
    case: Case, seed: int, step: int, reach: int, seeds: Collection[int]
) -> Iterator[int]:
    """Up to `reach` sentences of the same paragraph, or any number of the short lines of a list."""
    at = seed + step
    while 0 <= at < len(case.sentences) - 1 and at not in seeds:
        first, second = (case.sentences[i] for i in sorted((at - step, at)))
        if "\n" in case.text[first.end : second.start]:
            if len(case.sentences[at].of(case.text)) > _SHORT_LINE:
                return
        elif abs(at - seed) > reach:
            return
        yield at
        at += step
