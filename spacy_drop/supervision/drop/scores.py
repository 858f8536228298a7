"""Finds where a football report tells of a score, which gives the search things to count."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ...mentions import Extent, NumberMention
from ...problems.problem import Problem


@dataclass(frozen=True, slots=True)
class Score:
    kicked: bool
    told: Extent
    """From the yards or the noun, whichever is first, to the other. Scores in a list share it."""
    thing: Extent
    """What a count counts: the yards, else the noun; for the second of "two touchdowns", "two"."""
    yards: NumberMention | None = None


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_GOAL, _TOUCHDOWN = r"field[ -]?goals?|FGs?", r"touch ?downs?|TDs?"
_NOUN = _pattern(rf"\b(?:({_GOAL})|{_TOUCHDOWN})\b")
_UNIT = _pattern(r"[ -]*(?:yards?|yds?)\b(?![ -]line)|[ -]*yarders?\b")
_LISTED = _pattern(r"(?:[ -]*yards?(?: out)?|-)?(?:,? and|,| &) (?:then )?(?:an? |(?:one )?from )?")
_FILLER = r"(?: (?!and |to |drive|with |for |that |which |set|by |from )[\w'\"-]+)"
_NAMED_NEXT = _pattern(rf",?{_FILLER}{{0,3}}? (?:({_GOAL})|{_TOUCHDOWN}|scor(?:e|ing))\b")
_NAMED_LATER = _pattern(
    rf"(?:(?! and | set| le[ad]|yard)[^,;]){{0,60}}?\b(?:(?:for|to) (?:[\w'-]+ ){{1,4}}?"
    rf"(?:{_TOUCHDOWN}|(?<!the )(?<!\d )score(?! of))|(?:in|to|into) the end ?zone|to score)\b"
)
_MOVE = _pattern(
    rf"{_FILLER}{{0,2}}? (?:pass|run|rush|strike|catch|reception|scamper|plunge|sneak|return|dash"
    r"|scramble|toss|bomb|keeper|dive|throw)(?:e?s)?\b"
)
_SCORED_AFTER = _pattern(r"\b\d\d?-\d\d?\b|\b(lead|tie[ds]?|tying|the win|score)\b")
_SCORED_BEFORE = _pattern(
    r"\b(scor\w+|touchdowns?|TDs?|lead|answer\w*|respond\w*|replied|struck|tied|board|end ?zone)\b"
)
_BUILD_UP = _pattern(r"\b(set(s|ting)? up|led to|lead(ing)? to|to the \w*'? ?\d|yard line)")
_DRIVE = _pattern(r",?(?: [\w-]+,?){0,2}? (?:drive|march|penalty)")
_MISSED_BEFORE = _pattern(
    r"\b(miss\w*|block\w*|fak\w+|botch\w+|shank\w+|failed|wide \w+ on)( [\w'-]+){0,4} $"
)
_MISSED_AFTER = _pattern(
    r"(?:(?! and | after |extra|PAT|point|kick )[^,;(]){0,45}?\b(blocked|no good|wide (left|right)|"
    r"(sailed|went) wide|(fell|was) short|missed|nullified|negated|called back|overturned|upright)"
    r"|,? (but|which|that) (it )?(was )?(missed|blocked|called back|nullified)| (attempt|try)"
)
_ONE = _pattern(r"(?:\b(an?|another|two|2|pair of)|'s?) (?:(?!for |and |of |to )[\w'.-]+ ){0,3}$")
_TALLY = _pattern(
    r"\b(finish\w+ (the \w+ )?with|career|record|season|history|franchise|carries|passes for|"
    r"receptions|catches|\d{3} (\w+ )?yards|yards,? and|\d+.(of|for).\d+)\b"
)
_NO_SCORE = _pattern(r"\b(without|not|within|by|than|trailing|down|potential|needing) $")


def about_scores(problem: Problem) -> bool:
    """Whether a question asks for the points of a football game."""
    return "points" in problem.asked.lower() and any(m.unit == "yard" for m in problem.numbers)


def one_score(problem: Problem, first: Extent, second: Extent) -> bool:
    """Whether two numbers are the halves of a score such as 24-17."""
    between = problem.text[min(first.end, second.end) : max(first.start, second.start)]
    return between.strip() in ("-", "–", "—", "to")


def scores_in(problem: Problem, sentence: Extent) -> list[Score]:
    found: list[Score] = []
    missed: list[Score] = []
    for run in _yard_lists(problem, sentence):
        if not (score := _score(problem, sentence, run, found)):
            continue
        before = problem.text[sentence.start : score.told.start]
        failed = _MISSED_AFTER.match(problem.text, score.told.end, sentence.end)
        failed = failed or (_MISSED_BEFORE.search(before) if score.kicked else None)
        (missed if failed else found).extend(
            Score(score.kicked, score.told, _extent(problem, i), problem.numbers[i]) for i in run
        )
    found += _without_yards(problem, sentence, found + missed)
    return sorted(found, key=lambda score: score.thing.start)


def _extent(problem: Problem, index: int) -> Extent:
    return Extent(problem.numbers[index].start, problem.numbers[index].end)


def _yard_lists(problem: Problem, sentence: Extent) -> Iterator[list[int]]:
    """Distances that share one noun, as in "field goals of 32 and 45 yards"."""
    inside = [i for i, number in enumerate(problem.numbers) if sentence.holds(number)]
    run: list[int] = []
    for index in inside:
        number, following = problem.numbers[index], problem.numbers[index + 1 : index + 2]
        of_a_score = re.search(r"\d[-:]$", problem.text[max(number.start - 2, 0) : number.start])
        run = [] if of_a_score or number.kind == "ordinal" else [*run, index]
        if following and _LISTED.fullmatch(problem.text, number.end, following[0].start):
            continue
        while run and not _UNIT.match(problem.text, problem.numbers[run[-1]].end):
            run.pop()
        if run and all(0 < problem.numbers[i].value < 110 for i in run):
            yield run
        run = []


def _score(
    problem: Problem, sentence: Extent, run: list[int], earlier: list[Score]
) -> Score | None:
    text, first = problem.text[: sentence.end], _extent(problem, run[0])
    unit = _UNIT.match(text, problem.numbers[run[-1]].end)
    if unit is None or _DRIVE.match(text, unit.end()):
        return None
    end, plural = unit.end(), unit[0].endswith("s")
    before = text[sentence.start : first.start]
    nouns = list(_NOUN.finditer(text, sentence.start, first.start))

    def score(kicked: object, start: int, stop: int) -> Score:
        return Score(bool(kicked), Extent(start, stop), first)

    if not plural and (named := _NAMED_NEXT.match(text, end)):
        drive = text.startswith(" drive", named.end())
        return None if drive else score(named[1], first.start, named.end())
    marched = re.search(r"\b(drove|march\w+|driv\w+|went|moved?)( \w+){0,3} $", before)
    of_a_goal = before.endswith("from ") and nouns and nouns[-1][1] and not earlier
    if not marched and not of_a_goal and (later := _NAMED_LATER.match(text, end)):
        return score(False, first.start, later.end())
    if "yarder" in unit[0] or re.search(r"(\b(from|of|for|covering)|\() ?$", before):
        spent = bool(nouns and earlier and earlier[-1].told.end >= nouns[-1].end())
        if nouns and (not before.endswith("for ") or first.start - nouns[-1].end() < 25):
            return score(nouns[-1][1], first.start if spent else nouns[-1].start(), end)
        if "yarder" in unit[0] or before.endswith("from "):
            moved = re.search(r"\b(scor\w+|r[au]n\w*|punch\w+|pass|plung\w+|found|in)\b", before)
            kicked = re.search(r"\b(kick(ed|ing)|boot\w+|nail\w+)\b", before) or not moved
            return score(kicked, first.start, end)
    if not plural and re.match(r" (kick|boot|attempt)\b(?! ?(off|return))", text[end:]):
        return score(True, first.start, end)
    if not plural and (move := _MOVE.match(text, end)):
        rest = text[move.end() :]
        sets_up = _BUILD_UP.search(rest) or re.search(r"\b([Aa]fter|by|includ\w+) \S+ $", before)
        if not sets_up and (_SCORED_AFTER.search(rest) or _SCORED_BEFORE.search(before)):
            return score(False, first.start, move.end())
    return None


def _without_yards(problem: Problem, sentence: Extent, measured: list[Score]) -> Iterator[Score]:
    announces = problem.text.startswith(("First", "The first"), sentence.end + 1)
    if announces or _TALLY.search(sentence.of(problem.text)):
        return
    for noun in _NOUN.finditer(problem.text, sentence.start, sentence.end):
        at, kicked = Extent(*noun.span()), bool(noun[1])
        before = problem.text[sentence.start : at.start]
        one = _ONE.search(before)
        # Beside a measured score of its kind, the noun is most often that same score.
        if not one or any(s.kicked == kicked or s.told.overlaps(at) for s in measured):
            continue
        if _NO_SCORE.search(before[: one.start()]) or _MISSED_BEFORE.search(before):
            continue
        rest = problem.text[at.end : sentence.end]
        if _MISSED_AFTER.match(rest) or re.match(r" (range|lead|deficit|drive)|.*:\D", rest):
            continue
        if one[1] in ("two", "2", "pair of"):
            start = sentence.start + one.start()
            yield Score(kicked, at, Extent(start, start + len(one[1].split()[0])))
        yield Score(kicked, at, at)
