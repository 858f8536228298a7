"""Finds lists of groups with their sizes. A sentence that is not wholly such a list gives none."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from ...mentions import Extent, NumberMention
from ...problems.problem import Problem

MIN_SHARES = 3
_WHOLE = 101
"""The most that rounded parts of one whole add up to."""
_LEAST_COVERED = 60
"""Percentages on no known topic that add up to less may be rates, and not parts of a whole."""
TOPICS = {
    "household": r"householder|non-famil|married couples",
    "race": r"racial|\braces\b",
    "language": r"\bspoke\b|languages?\b",
    "ancestry": r"ancestr|descent",
    "religion": r"religio|Catholic|Muslim|Protestant",
}
_COUNT = r"\d[\d,]*"
_NOUN = r"(?: (?:people|persons|individuals|residents|citizens|inhabitants))?"
_COUNT_BEFORE = re.compile(rf"(?<![\d.,])(?P<count>{_COUNT}){_NOUN}(?: or \(?| \((?:or )?)$")
_CLOSING = re.compile(rf"(?: of the population)?\)| \((?P<count>{_COUNT}){_NOUN}\)")
_JOINT = r"(?:[,;] (?:and |while )?| and )(?:there were )?"
_GLOSS = r" \([^()%]*\)"
_LABEL_AFTER = re.compile(
    r"(?: of (?:the |all )?(?:population|residents|people|households))?(?: who| that)?"
    r"(?: (?P<verb>were|was|are|is|had|have|spoke|belonged|came))?(?: made up of| of)?"
    r" (?P<link>(?:from|in|to|between) (?:the ages of )?)?"
    rf"(?P<label>[^,;:()%]+?)(?:{_GLOSS}(?: or [^,;:()%]+{_GLOSS})?)?"
    r"(?: (?:ancestry|descent|origin))?(?: as their first language| at home)?"
    rf"(?:,? according to [^,%]+)?(?:{_JOINT}|\.?)"
)
_NAME = r"[A-Z][\w'-]*(?: (?:of |& )?[A-Z][\w'-]*)*(?: people)?"
_LABEL_BEFORE = re.compile(rf"(?:(?P<count>{_COUNT}) )?(?P<label>{_NAME}) \(?$")
_BETWEEN_LABELS = re.compile(rf"\)?(?:{_JOINT}|,? followed by )")
_AGE_BAND = re.compile(
    r"under (?:the age of |age )?\d+|(?:aged? )?(?P<lowest>\d+)(?: to \d+| and \d+|"
    r"(?: years)?(?: of age)? (?:or|and) (?:older|over))(?: years(?: of age| old)?)?"
)
_PLAIN_LABEL = re.compile(
    rf'"?{_NAME}"?(?: or {_NAME})?(?: language)?|(?:some )?other races?|two or more races'
)
_NOT_A_LABEL = re.compile(r"\b(Race|Census)\b|^(or|and|of|each|others?)$")
_VERB = re.compile(r"\b(was|were|is|are|had|have|has|made|while|than|but|respectively)\b|\d")
_HEADCOUNT = re.compile(rf"(?P<number>{_COUNT}) (?P<label>people|households|families)\b")
_ASIDES = {
    "race": (
        r"(?P<label>Hispanic or Latino)[^.%]{0,45} (?P<number>[\d.]+%)",
        r"(?P<number>[\d.]+%) of the population were (?P<label>Hispanic(?: or Latino)?)",
    ),
    "household": (
        r"(?P<number>[\d.]+%) of (?:all )?households were (?P<label>made up of individuals)",
        r"(?P<number>[\d.]+%) (?P<verb>had) (?P<label>someone living alone[^.,]*)",
    ),
    "headcount": (rf"(?P<number>{_COUNT}) (?P<label>housing units)",),
}


@dataclass(frozen=True)
class Share:
    """A group and its size. Its members `verb` `link` `label`, as in "came" "from " "Asia"."""

    number: NumberMention
    label: Extent | None
    """None where the text garbles the name."""
    verb: str = "were"
    link: str = ""
    count: NumberMention | None = None
    """The size in heads, where the text gives it beside a percentage."""


@dataclass(frozen=True)
class ShareList:
    topic: str
    """A key of `TOPICS`, or age, headcount or other."""
    sentence: int
    shares: tuple[Share, ...]
    asides: tuple[Share, ...] = ()
    """Groups of a later sentence, which some readers take to be of the list and some do not."""

    @property
    def in_percent(self) -> bool:
        return self.shares[0].number.unit == "%"

    def in_heads(self) -> "ShareList | None":
        """The same list by its counts, if every group has one."""
        counted = tuple(replace(s, number=s.count, count=None) for s in self.shares if s.count)
        return (
            replace(self, shares=counted, asides=()) if len(counted) == len(self.shares) else None
        )


def find_lists(problem: Problem) -> list[ShareList]:
    found = []
    for index, sentence in enumerate(problem.sentences[:-1]):
        for clause in _clauses(sentence, problem):
            percentages = [m for m in problem.numbers if clause.holds(m) and m.unit == "%"]
            if len(percentages) >= MIN_SHARES:
                shares = _labelled_after(percentages, clause, problem)
                shares = shares or _labelled_before(percentages, clause, problem)
                if shares and (topic := _topic(shares, clause, problem)):
                    found.append(ShareList(topic, index, _named(shares, topic, problem)))
        heads = tuple(_matching(_HEADCOUNT, sentence, problem))
        if [s.label and s.label.of(problem.text) for s in heads] == [
            "people",
            "households",
            "families",
        ]:
            found.append(ShareList("headcount", index, heads))
    return [replace(each, asides=_asides(each, problem)) for each in found]


def lowest_age(label: str) -> int | None:
    """Where an age band starts, or None if the label is no age band."""
    band = _AGE_BAND.fullmatch(label)
    return int(band["lowest"] or 0) if band else None


def _clauses(sentence: Extent, problem: Problem) -> list[Extent]:
    """One sentence often lists ancestries and then languages."""
    joint = re.compile(r",? and (?=[\d.]+% spoke)").search(
        problem.text, sentence.start, sentence.end
    )
    if joint and "ancestry" in problem.text[sentence.start : joint.start()]:
        return [Extent(sentence.start, joint.start()), Extent(joint.end(), sentence.end)]
    return [sentence]


def _number_at(match: re.Match[str] | None, group: str, problem: Problem) -> NumberMention | None:
    at = Extent(*match.span(group)) if match else None
    return next((m for m in problem.numbers if at and m.overlaps(at)), None)


def _labelled_after(
    numbers: Sequence[NumberMention], clause: Extent, problem: Problem
) -> list[Share]:
    openings = [_COUNT_BEFORE.search(problem.text, clause.start, m.start) for m in numbers]
    starts = [o.start() if o else m.start for o, m in zip(openings, numbers, strict=True)]
    shares, verb = [], "were"
    for number, opening, end in zip(numbers, openings, [*starts[1:], clause.end], strict=True):
        closing = _CLOSING.match(problem.text, number.end)
        match = _LABEL_AFTER.fullmatch(problem.text, closing.end() if closing else number.end, end)
        if not match or (end < clause.end and not re.search(rf"{_JOINT}$", match[0])):
            return []
        verb = match["verb"] or verb
        count = _number_at(opening or closing, "count", problem)
        shares.append(Share(number, Extent(*match.span("label")), verb, match["link"] or "", count))
    return shares


def _labelled_before(
    numbers: Sequence[NumberMention], clause: Extent, problem: Problem
) -> list[Share]:
    matches = [_LABEL_BEFORE.search(problem.text, clause.start, m.start) for m in numbers]
    shares = []
    for place, (number, match) in enumerate(zip(numbers, matches, strict=True)):
        if not match:
            return []
        if place and not _BETWEEN_LABELS.fullmatch(
            problem.text, numbers[place - 1].end, match.start()
        ):
            return []
        count = _number_at(match, "count", problem)
        shares.append(Share(number, Extent(*match.span("label")), count=count))
    return shares


def _topic(shares: Sequence[Share], clause: Extent, problem: Problem) -> str | None:
    ages = [lowest_age(share.label.of(problem.text)) for share in shares if share.label]
    known = [age for age in ages if age is not None]
    total = sum(share.number.value for share in shares)
    if len(known) == len(ages) and all(a < b for a, b in pairwise(known)):
        return "age" if total <= _WHOLE else None
    for topic, cue in TOPICS.items():
        if re.search(cue, clause.of(problem.text)):
            return topic
    return "other" if _LEAST_COVERED <= total <= _WHOLE else None


def _named(shares: Sequence[Share], topic: str, problem: Problem) -> tuple[Share, ...]:
    """Without the labels that could not stand in a question."""
    labels = [share.label.of(problem.text) if share.label else "" for share in shares]
    uses = Counter(labels)

    def usable(share: Share, label: str) -> bool:
        if uses[label] > 1 or _NOT_A_LABEL.search(label):
            return False
        if topic in ("age", "household") or _PLAIN_LABEL.fullmatch(label):
            return True
        most_words = 4 if share.link else 1 if topic in TOPICS else 0
        return len(label.split()) <= most_words and not _VERB.search(label)

    return tuple(
        share if usable(share, label) else replace(share, label=None)
        for share, label in zip(shares, labels, strict=True)
    )


def _matching(pattern: re.Pattern[str], within: Extent, problem: Problem) -> Iterator[Share]:
    for match in pattern.finditer(problem.text, within.start, within.end):
        if number := _number_at(match, "number", problem):
            yield Share(number, Extent(*match.span("label")), match.groupdict().get("verb", "were"))


def _asides(found: ShareList, problem: Problem) -> tuple[Share, ...]:
    reach = 2 if found.topic == "headcount" else 1
    following = problem.sentences[:-1][found.sentence + 1 :][:reach]
    return tuple(
        share
        for sentence in following
        for pattern in _ASIDES.get(found.topic, ())
        for share in _matching(re.compile(pattern), sentence, problem)
    )
