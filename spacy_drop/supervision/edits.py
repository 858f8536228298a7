"""Small changes to a lesson whose new answer is known, so that no shortcut fits both versions."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from ..mentions import Extent, NumberMention
from ..programs.grammar import Program, parse
from ..programs.lessons import Grounding, Lesson, MentionPick, SpanPick
from ..programs.values import Quantity, Value
from ..text.case import Case, read_case
from . import cues
from .affinity import affinity_of
from .opposites import opposite_direction, opposite_rank
from .replay import replay
from .spans import occurrences, overlap
from .splicing import Change, spliced

DOUBT = -1.0
"""A rival grounding of more weight than this puts the best one in doubt."""
_JITTER = 0.4
"""How far a new number may stray from the old, as a part of it."""
_CHOICES = {"larger": "smaller", "smaller": "larger", "earlier": "later", "later": "earlier"}
_ENDS = {"max": "min", "earliest": "latest", "first": "last"}
_ENDS |= {new: old for old, new in _ENDS.items()}
_ARITHMETIC = re.compile(
    r"numbers?|sum|mean|difference|subtract|add|complement|ratio|product|share|\w*percent\w*|"
    r"larger|smaller|exceeds|falls_below"
)
_DIGITS = re.compile(r"\d(?:[\d,.]*\d)?")
_SYMMETRIC = re.compile(r"\b(between|difference)\b", re.IGNORECASE)
_THAN = r"(than|compared to|compared with|versus)"
_PARALLEL = re.compile(
    rf"((more|fewer|less) <>( (were|are|was|is) there)? {_THAN}|\bdid <> \w+ {_THAN}|"
    rf"\b(was|were|is|are|in|of|for|on|from) <> {_THAN}( in| of| for| on| from)?|between <> and)"
    r" <>( were there| are there|,? in percent\w*)?\W*$"
)


def edited(lesson: Lesson, rng: random.Random) -> Lesson | None:
    """One of the edits that apply, at random; a choice that is flipped may be swapped as well."""
    for edit in rng.sample(("swap", "flip", "renumber"), 3):
        if edit == "swap" and (new := swapped(lesson)):
            return new
        if edit == "flip" and (new := flipped(lesson)):
            return (swapped(new) if rng.random() < 0.3 else None) or new
        if edit == "renumber" and (new := renumbered(lesson, rng)):
            return new
    return None


def swapped(lesson: Lesson) -> Lesson | None:
    """The two things compared change places. The answer stays, so "more" becomes "fewer"."""
    case, program = _case(lesson), parse(lesson.groundings[0].program)
    if not lesson.pointers or not (program.compares or program.name == "span"):
        return None
    first, second = lesson.pointers
    if first.start == case.question.start or first.end >= second.start:
        return None
    changes: list[Change] = [(first, second), (second, first)]
    if _is_choice(program):
        if not _two_options(lesson, case):
            return None
    elif not _parallel(lesson, case):
        return None
    elif turned := opposite_direction(case, lesson.pointers):
        changes.append(turned)
    elif not _SYMMETRIC.search(case.text, case.question.start, first.start):
        return None
    groundings = tuple(map(_reversed, _alike(lesson)))
    slots = lesson.slots[::-1]
    turned_round = replace(lesson, groundings=groundings, slots=slots, pointers=(second, first))
    new = spliced(turned_round, changes)
    before, after = _result(lesson), new and _result(new)
    return new if before and after and before.parts == after.parts else None


def flipped(lesson: Lesson) -> Lesson | None:
    """The question asks for the opposite: the other option, or the other end of a set."""
    case, program = _case(lesson), parse(lesson.groundings[0].program)
    if lesson.pointers and _is_choice(program):
        return _flipped_choice(lesson, case, program)
    place, _, end = program.operation.rpartition("_")
    best = _sure(lesson)
    if not best or end not in _ENDS or not (turned := opposite_rank(case, end)):
        return None
    name = Program(f"{place}_{_ENDS[end]}".lstrip("_"), program.arguments).name
    new = spliced(replace(lesson, groundings=(Grounding(name, best.picks),), reading=()), [turned])
    before, after = _result(lesson), new and _result(new)
    if not new or not before or not after or before.parts == after.parts:
        return None
    return replace(new, reading=_plain(after.sources) if lesson.reading else ())


def renumbered(lesson: Lesson, rng: random.Random) -> Lesson | None:
    """The operands get new values in the passage, so that a comparison may turn round."""
    case, best = _case(lesson), _sure(lesson)
    if not best or not all(map(_ARITHMETIC.fullmatch, re.findall(r"\w+", best.program))):
        return None
    choice = _is_choice(parse(best.program))
    numbers = [case.numbers[i] for p in best.picks if isinstance(p, MentionPick) for i in p.chosen]
    numbers = [number for number in dict.fromkeys(numbers) if case.passage.holds(number)]
    if _chosen_by_size(lesson, case, numbers, choice):
        return None
    places = [at for number in numbers if (at := _free_digits(number, case))]
    changes: list[Change] = [(at, _jittered(at.of(case.text), rng)) for at in places]
    if best.program.endswith("(number, number)") and choice and rng.random() < 0.5:
        changes = _exchanged(places, numbers, case) or changes
    new = spliced(replace(lesson, groundings=(best,)), changes)
    if not new or _case(new).text == case.text or not (after := _result(new)):
        return None
    if choice:
        return replace(new, reading=occurrences(after.parts[0], _case(new)))
    too_much = isinstance(after, Quantity) and after.unit == "%" and after.value > 100
    # "How many more" would be a false premise if the operands changed their order.
    return None if too_much or _order(new) != _order(lesson) else new


def without_operand(lesson: Lesson) -> Lesson | None:
    """A question to decline: the only sentence that tells of one operand is gone."""
    case, best = _case(lesson), _sure(lesson)
    if not best or not _result(lesson) or len(case.sentences) < 3:
        return None
    for slot, sentence in _removable(lesson, case, best):
        picks = (*best.picks[:slot], MentionPick(), *best.picks[slot + 1 :])
        if sentence.start:
            gone = Extent(case.sentences[case.sentence_of(sentence) - 1].end, sentence.end)
        else:
            gone = Extent(0, case.sentences[1].start)
        nulled = replace(lesson, groundings=(Grounding(best.program, picks),), reading=())
        # The splice fails if the sentence holds a pick of another leaf.
        new = spliced(nulled, [(gone, "")])
        if new and _result(new) is None:
            return new
    return None


def _case(lesson: Lesson) -> Case:
    return read_case(lesson.question, lesson.passage)


def _result(lesson: Lesson) -> Value | None:
    return replay(lesson.groundings[0], _case(lesson), lesson.pointers)


def _plain(extents: tuple[Extent, ...]) -> tuple[Extent, ...]:
    return tuple(Extent(extent.start, extent.end) for extent in extents)


def _sure(lesson: Lesson) -> Grounding | None:
    """The best grounding, if it has no close rival and leaves no pick open."""
    best, *rivals = lesson.groundings
    unsettled = any(p.drawn or (isinstance(p, MentionPick) and p.free) for p in best.picks)
    return None if unsettled or any(r.weight - best.weight > DOUBT for r in rivals) else best


def _is_choice(program: Program) -> bool:
    """For a lesson with pointers, where a plain span is a comparison that no rule grounded."""
    return program.operation in _CHOICES or program.name == "span"


def _alike(lesson: Lesson) -> list[Grounding]:
    """Rivals that differ only in their operands follow a swap or a flip as the best one does."""
    operation = parse(lesson.groundings[0].program).operation
    return [g for g in lesson.groundings if parse(g.program).operation == operation]


def _reversed(grounding: Grounding) -> Grounding:
    program = parse(grounding.program)
    name = Program(program.operation, program.arguments[::-1]).name
    return replace(grounding, program=name, picks=grounding.picks[::-1])


def _two_options(lesson: Lesson, case: Case) -> bool:
    first, second = lesson.pointers
    before, between = (
        case.text[case.question.start : first.start],
        case.text[first.end : second.start],
    )
    listed = before.endswith(", ") and len(re.findall("[,:]", before)) > 1 and "," in between
    return bool(re.fullmatch(r",? or (\w+ ){0,2}", between)) and not listed


def _parallel(lesson: Lesson, case: Case) -> bool:
    """Whether a subtraction's operands play one part in the question, so either fits the place."""
    first, second = lesson.pointers
    before, between = (
        case.text[case.question.start : first.start],
        case.text[first.end : second.start],
    )
    frame = f"{before}<>{between}<>{case.text[second.end :]}"
    refers_back = re.match(r"(his|her|their|its|those|that)\b", second.of(case.text))
    bare_noun = before.endswith(("more ", "fewer ", "less "))
    has_article = re.match(r"(the|an?) ", second.of(case.text))
    return bool(_PARALLEL.search(frame)) and not refers_back and not (bare_noun and has_article)


def _flipped_choice(lesson: Lesson, case: Case, program: Program) -> Lesson | None:
    # Whoever lacks the longest kick need not have the shortest.
    of_extremes = any(argument.operation in _ENDS for argument in program.arguments)
    turned = opposite_direction(case, lesson.pointers)
    before = _result(lesson)
    if not turned or not before or of_extremes or not _two_options(lesson, case):
        return None
    scores = [overlap(before.parts[0], option.of(case.text)) for option in lesson.pointers]
    new = spliced(replace(lesson, groundings=tuple(_alike(lesson))), [turned])
    if not new or scores[0] == scores[1]:
        return None
    answer = new.pointers[scores.index(min(scores))].of(_case(new).text)
    reading = occurrences(answer, _case(new))
    if program.name == "span":
        groundings = [Grounding("span", (SpanPick((reading,)),))] if reading else []
    else:
        name = _CHOICES[program.operation]
        groundings = [
            replace(g, program=Program(name, parse(g.program).arguments).name)
            for g in new.groundings
        ]
    new = replace(new, groundings=tuple(groundings), reading=reading)
    after = _result(new) if groundings else None
    return new if after and overlap(after.parts[0], answer) == 1 else None


def _chosen_by_size(lesson: Lesson, case: Case, numbers: list[NumberMention], choice: bool) -> bool:
    """Whether the question finds its operands by their values, as "the longest kick" does."""
    words = " ".join(p.of(case.text) for p in lesson.pointers) if choice else case.asked
    # Among percentages, "from 18 to 24" names a group and sets no limit.
    limited = cues.threshold(case) and ("%" in case.asked or any(n.unit != "%" for n in numbers))
    return bool(cues.ranks(words) or limited or re.search(r"\b(long|short)(er|est)\b", case.asked))


def _free_digits(number: NumberMention, case: Case) -> Extent | None:
    """The digits of a number that nothing else in the text repeats or depends on."""
    digits = _DIGITS.search(case.text, number.start, number.end)
    if not digits or number.kind != "amount" or abs(number.value) == 1:
        return None
    repeated = sum(other.value == number.value for other in case.numbers) > 1
    # A score, a range, or a count with its percentage beside it.
    paired = re.search(r"\d(%| \w+)?(-|–| \(| or \(?)$", case.text[: number.start][-24:])
    paired = paired or re.match(r"(-|–|( \w+)? \(| or \(?)\d", case.text[number.end :][:24])
    return None if repeated or paired else Extent(*digits.span())


def _jittered(digits: str, rng: random.Random) -> str:
    """A nearby number with as many digits, the same punctuation and as many closing zeros."""
    figures = re.sub(r"\D", "", digits).rstrip("0")
    if not figures:
        return digits
    value, least = int(figures), 2 if len(figures) == 1 else 10 ** (len(str(int(figures))) - 1)
    reach = max(round(value * _JITTER), 1)
    most = 10 ** len(str(value)) - 1
    low, high = max(value - reach, min(least, value)), min(value + reach, most)
    new = iter(str(rng.randint(low, high)).zfill(len(figures)))
    return re.sub(r"\d", lambda _: next(new, "0"), digits)


def _exchanged(places: list[Extent], numbers: list[NumberMention], case: Case) -> list[Change]:
    forms = {_DIGITS.sub("", number.of(case.text)) for number in numbers}
    if len(places) != 2 or len(forms) > 1:
        return []
    return [(places[0], places[1].of(case.text)), (places[1], places[0].of(case.text))]


def _order(lesson: Lesson) -> list[bool]:
    """Whether each leaf's numbers add up to more than the next leaf's."""
    numbers = _case(lesson).numbers
    sizes = [
        sum((numbers[i].value for i in pick.chosen), Decimal(0))
        for pick in lesson.groundings[0].picks
        if isinstance(pick, MentionPick)
    ]
    return [a > b for a, b in pairwise(sizes)] + [len(set(sizes)) == len(sizes)]


def _removable(lesson: Lesson, case: Case, best: Grounding) -> Iterator[tuple[int, Extent]]:
    """Leaves, with their sentences, whose value and description the rest of the passage lacks."""
    leaves, terms = parse(best.program).leaves, affinity_of(case).terms
    if len(leaves) < 2 or cues.ranks(case.asked):
        return
    for slot, (leaf, pick, words) in enumerate(zip(leaves, best.picks, lesson.slots, strict=False)):
        if leaf not in ("number", "date") or not words or not isinstance(pick, MentionPick):
            continue
        mentions = case.numbers if leaf == "number" else case.dates
        mention = mentions[pick.chosen[0]]
        sentence = case.sentences[case.sentence_of(mention)]
        rest = [other for other in case.sentences[:-1] if other != sentence]
        others = [terms(other) for other in lesson.slots if other and other != words]
        own = terms(words).difference(*others)
        told_here = 2 * len(own & terms(sentence)) > len(own)
        told_elsewhere = any(own & terms(other) for other in rest)
        repeated = case.text.count(mention.of(case.text)) > 1
        if case.passage.holds(mention) and told_here and not told_elsewhere and not repeated:
            yield slot, sentence
