"""Swaps the two things compared, or asks for the opposite."""

import re
from dataclasses import replace

from ...examples import Grounding, Pick, TrainingExample
from ...mentions import Extent
from ...problems.problem import Problem
from ...programs.trees import Program, parse
from ..search.spans import occurrences, overlap
from .certainty import CHOICES, is_choice, result_of, sure_grounding
from .opposites import opposite_direction, opposite_rank
from .splicing import Change, spliced

_ENDS = {"max": "min", "earliest": "latest", "first": "last"}
_ENDS |= {new: old for old, new in _ENDS.items()}
_SYMMETRIC = re.compile(r"\b(between|difference)\b", re.IGNORECASE)
_THAN = r"(than|compared to|compared with|versus)"
_PARALLEL = re.compile(
    rf"((more|fewer|less) <>( (were|are|was|is) there)? {_THAN}|\bdid <> \w+ {_THAN}|"
    rf"\b(was|were|is|are|in|of|for|on|from) <> {_THAN}( in| of| for| on| from)?|between <> and)"
    r" <>( were there| are there|,? in percent\w*)?\W*$"
)


def swapped(example: TrainingExample) -> TrainingExample | None:
    """The two things compared change places. The answer stays, so "more" becomes "fewer"."""
    problem, program = example.problem, parse(example.groundings[0].program)
    if not example.pointers or not (program.compares or program.name == "span"):
        return None
    first, second = example.pointers
    if first.start == problem.question.start or first.end >= second.start:
        return None
    changes: list[Change] = [(first, second), (second, first)]
    if is_choice(program):
        if not _two_options(example, problem):
            return None
    elif not _parallel(example, problem):
        return None
    elif turned := opposite_direction(problem, example.pointers):
        changes.append(turned)
    elif not _SYMMETRIC.search(problem.text, problem.question.start, first.start):
        return None
    groundings = tuple(map(_reversed, _alike(example)))
    slots = example.slots[::-1]
    turned_round = replace(example, groundings=groundings, slots=slots, pointers=(second, first))
    new = spliced(turned_round, changes)
    before, after = result_of(example), new and result_of(new)
    return new if before and after and before.parts == after.parts else None


def flipped(example: TrainingExample) -> TrainingExample | None:
    """The question asks for the opposite: the other option, or the other end of a set."""
    problem, program = example.problem, parse(example.groundings[0].program)
    if example.pointers and is_choice(program):
        return _flipped_choice(example, problem, program)
    place, _, end = program.operation.rpartition("_")
    best = sure_grounding(example)
    if not best or end not in _ENDS or not (turned := opposite_rank(problem, end)):
        return None
    name = Program(f"{place}_{_ENDS[end]}".lstrip("_"), program.arguments).name
    new = spliced(replace(example, groundings=(Grounding(name, best.picks),), reading=()), [turned])
    before, after = result_of(example), new and result_of(new)
    if not new or not before or not after or before.parts == after.parts:
        return None
    return replace(new, reading=_plain(after.sources) if example.reading else ())


def _plain(extents: tuple[Extent, ...]) -> tuple[Extent, ...]:
    return tuple(Extent(extent.start, extent.end) for extent in extents)


def _alike(example: TrainingExample) -> list[Grounding]:
    """Rivals that differ only in their operands follow a swap or a flip as the best one does."""
    operation = parse(example.groundings[0].program).operation
    return [g for g in example.groundings if parse(g.program).operation == operation]


def _reversed(grounding: Grounding) -> Grounding:
    program = parse(grounding.program)
    name = Program(program.operation, program.arguments[::-1]).name
    return replace(grounding, program=name, picks=grounding.picks[::-1])


def _two_options(example: TrainingExample, problem: Problem) -> bool:
    first, second = example.pointers
    before, between = (
        problem.text[problem.question.start : first.start],
        problem.text[first.end : second.start],
    )
    listed = before.endswith(", ") and len(re.findall("[,:]", before)) > 1 and "," in between
    return bool(re.fullmatch(r",? or (\w+ ){0,2}", between)) and not listed


def _parallel(example: TrainingExample, problem: Problem) -> bool:
    """Whether a subtraction's operands play one part in the question, so either fits the place."""
    first, second = example.pointers
    before, between = (
        problem.text[problem.question.start : first.start],
        problem.text[first.end : second.start],
    )
    frame = f"{before}<>{between}<>{problem.text[second.end :]}"
    refers_back = re.match(r"(his|her|their|its|those|that)\b", second.of(problem.text))
    bare_noun = before.endswith(("more ", "fewer ", "less "))
    has_article = re.match(r"(the|an?) ", second.of(problem.text))
    return bool(_PARALLEL.search(frame)) and not refers_back and not (bare_noun and has_article)


def _flipped_choice(
    example: TrainingExample, problem: Problem, program: Program
) -> TrainingExample | None:
    # Whoever lacks the longest kick need not have the shortest.
    of_extremes = any(argument.operation in _ENDS for argument in program.arguments)
    turned = opposite_direction(problem, example.pointers)
    before = result_of(example)
    if not turned or not before or of_extremes or not _two_options(example, problem):
        return None
    scores = [overlap(before.parts[0], option.of(problem.text)) for option in example.pointers]
    new = spliced(replace(example, groundings=tuple(_alike(example))), [turned])
    if not new or scores[0] == scores[1]:
        return None
    answer = new.pointers[scores.index(min(scores))].of(new.problem.text)
    reading = occurrences(answer, new.problem)
    if program.name == "span":
        groundings = [Grounding("span", (Pick((reading,)),))] if reading else []
    else:
        name = CHOICES[program.operation]
        groundings = [
            replace(g, program=Program(name, parse(g.program).arguments).name)
            for g in new.groundings
        ]
    new = replace(new, groundings=tuple(groundings), reading=reading)
    after = result_of(new) if groundings else None
    return new if after and overlap(after.parts[0], answer) == 1 else None
