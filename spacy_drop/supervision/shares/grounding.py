"""Grounds real questions about a list in the whole list, where that gives the gold answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...examples import Grounding, Pick, TrainingExample
from ...mentions import Extent, NumberMention
from ...metrics.strict import strict_match
from ...problems.problem import Problem
from ...programs.trees import parse
from ...programs.values import Several
from .. import cues
from ..search.spans import occurrences, overlap
from .lists import Share, ShareList, find_lists

_MIN_OVERLAP = 0.5
_ASKED_TOPICS = {
    "age": r"\bages?\b",
    "race": r"\brac(e|es|ial)\b",
    "ancestry": r"ancest",
    "language": r"language",
    "religion": r"religio",
    "household": r"household",
}
_LIMIT = re.compile(
    r"(?P<between>between|from) |(?P<at_least>at least|not? (less|fewer) than) |"
    r"(?P<at_most>at most|not? more than) |"
    r"(?P<above>over|above|exceed\w*|(more|greater|higher|larger|bigger)( \w+){0,2} than) |"
    r"(?P<below>under|below|(less|fewer|lower|smaller)( \w+){0,2} than) |"
    r"(?P<or_more>(or|and) (more|higher|greater|above|over))|(?P<or_less>or (less|lower|fewer))"
)
_SAME = {"or_more": "at_least", "or_less": "at_most"}
_GROUPS_COUNTED = re.compile(
    r"how many (?!more|fewer|less|percent|people)([\w-]+ ){0,4}?"
    r"(groups|races|ancestries|languages|religions|ethnicities|nationalities|categories|"
    r"types|ranges|brackets|countries)\b"
)


def groundings(problem: Problem, answer: Sequence[str]) -> list[Grounding]:
    """Exact sets for a question on ranks or thresholds; none if no list gives this answer."""
    question = problem.asked.lower()
    if not answer or not (cues.ranks(question) or _LIMIT.search(question)):
        return []
    topics = {topic for topic, cue in _ASKED_TOPICS.items() if re.search(cue, question)}
    agreeing = [
        (found.topic, grounding)
        for found in find_lists(problem)
        for shares in _readings(found)
        for grounding in _agreeing(shares, problem, answer)
    ]
    on_topic = [grounding for topic, grounding in agreeing if topic in topics]
    return list(dict.fromkeys(on_topic or (grounding for _, grounding in agreeing)))


def relabelled(example: TrainingExample, answer: Sequence[str]) -> TrainingExample:
    """The example with the groundings above in place of its own, if there are any."""
    found = groundings(example.problem, answer)
    if not found:
        return example
    if parse(found[0].program).compares:
        return replace(example, groundings=tuple(found), slots=example.pointers)
    slots = () if example.pointers else example.slots[:1]
    return replace(example, groundings=tuple(found), slots=slots, pointers=())


def _readings(found: ShareList) -> Iterator[tuple[Share, ...]]:
    yield found.shares
    if found.asides:
        yield found.shares + found.asides
    if counted := found.in_heads():
        yield counted.shares


def _agreeing(
    shares: Sequence[Share], problem: Problem, answer: Sequence[str]
) -> Iterator[Grounding]:
    question = problem.asked.lower()
    everyone = Pick.of(*(share.number for share in shares))
    holders = _holders(shares, problem, answer)
    for name, limits in _selections(shares, problem):
        picks = (everyone, *map(Pick.of, limits))
        program = f"{name}(numbers{', number' * len(limits)})"
        if holders:
            kept = Grounding(program, picks).replay(problem).value
            sources = {Extent(m.start, m.end) for m in kept.sources} if kept else set()
            # A question that names the winner offers options, and ranks only those.
            named = any(part.lower() in question for part in answer)
            if sources == set(holders.anchors) and not named:
                yield Grounding(f"relocate({program}, holder)", (*picks, holders))
            continue
        if name in ("top", "bottom"):
            program = f"sum({program})"
        elif limits and _GROUPS_COUNTED.search(question):
            program = f"count({program})"
        if _gives(grounding := Grounding(program, picks), problem, answer):
            yield grounding
    ranks = cues.ranks(question)
    if len(ranks) == 2 and not any(rank.startswith("third") for rank in ranks):
        program = f"difference({ranks[0]}(numbers), {ranks[1]}(numbers))"
        if _gives(grounding := Grounding(program, (everyone, everyone)), problem, answer):
            yield grounding


def _gives(grounding: Grounding, problem: Problem, answer: Sequence[str]) -> bool:
    value = grounding.replay(problem).value
    return bool(value and not isinstance(value, Several) and strict_match(value.parts, answer))


def _selections(
    shares: Sequence[Share], problem: Problem
) -> Iterator[tuple[str, tuple[NumberMention, ...]]]:
    """The operations that the wording allows on the list, with their limits."""
    question = problem.asked.lower()
    asked = [m for m in problem.numbers if problem.question.holds(m) and m.kind == "amount"]
    if ranks := cues.ranks(question):
        yield ranks[-1], ()
        for size in asked:
            yield "top" if ranks[-1] == "max" else "bottom", (size,)
    names = [_SAME.get(m.lastgroup or "", m.lastgroup or "") for m in _LIMIT.finditer(question)]
    in_percent = shares[0].number.unit == "%"
    if in_percent != bool(re.search(r"%|percent|per cent", question)):
        asked = []
    if len(asked) == 2 and (len(names) == 2 or "between" in names):
        yield "between", tuple(asked)
        return
    marked = [number for number in asked if number.unit == "%"]
    rival = _share_named(question.partition(" than ")[2], shares, problem)
    limits = marked or asked or ([rival.number] if rival else [])
    for name in dict.fromkeys(names):
        if name != "between" and len(limits) == 1:
            yield name, (limits[0],)


def _share_named(words: str, shares: Sequence[Share], problem: Problem) -> Share | None:
    scores = [overlap(words, s.label.of(problem.text)) if s.label else 0.0 for s in shares]
    best = max(scores)
    return shares[scores.index(best)] if best >= _MIN_OVERLAP and scores.count(best) == 1 else None


def _holders(shares: Sequence[Share], problem: Problem, answer: Sequence[str]) -> Pick | None:
    """The groups that the answer names, in its own words where the list has them."""
    held: dict[Extent, tuple[Extent, ...]] = {}
    for part in answer:
        share = _share_named(part, shares, problem)
        # A bare number is a size, even if it is also the bound of an age band.
        if not share or not share.label or not re.search(r"[^\d.,%]", part):
            return None
        places = tuple(at for at in occurrences(part, problem) if at.overlaps(share.label))
        held[Extent(share.number.start, share.number.end)] = places or (share.label,)
    anchors = tuple(sorted(held, key=lambda anchor: anchor.start))
    return Pick(tuple(held[anchor] for anchor in anchors), anchors=anchors)
