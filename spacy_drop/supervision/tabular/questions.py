"""Questions made by rule on any passage's tables, in the words of `wordings.txt`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from random import Random
from string import Template

from ...examples import TrainingExample, whole_problem
from ...programs.interpreter import Derivation
from ...programs.values import Several
from .figures import tables_of
from .pages import ask
from .scenes import Scene, Scenes

_RANKING = re.compile(r"(?:\w+_)?(?:max|min)|top|bottom")
_LONGEST_QUESTION, _MOST_HOLDERS, _TRIES = 170, 4, 3


@dataclass(frozen=True)
class _Kind:
    weight: int
    needs: frozenset[str]
    program: str
    wordings: Sequence[str]


@cache
def _kinds() -> list[_Kind]:
    kinds = []
    for block in files(__package__).joinpath("wordings.txt").read_text("utf8").split("\n= ")[1:]:
        head, *wordings = block.strip().split("\n")
        weight, needs, program = head.split(" | ")
        kinds.append(_Kind(int(weight), frozenset(needs.split()), program, wordings))
    return kinds


def table_questions(passage: str, count: int, rng: Random) -> Iterator[TrainingExample]:
    """Up to `count` different ones."""
    tables = tables_of(whole_problem("", passage))
    scenes = [scene for table in tables for scene in Scenes(table, tables, rng).draw(count)]
    ways = [(kind, scene) for scene in scenes for kind in _kinds() if kind.needs <= scene.facts]
    # A kind is as likely on a table that allows it once as on one that allows it everywhere.
    chances = Counter(id(kind) for kind, _ in ways)
    weights = [kind.weight / chances[id(kind)] for kind, _ in ways]
    asked: set[str] = set()
    for kind, scene in rng.choices(ways, weights, k=_TRIES * count) if ways else ():
        program = Template(kind.program).substitute(scene.fields)
        if len(asked) < count and program not in asked:
            question = _worded(rng.choice(kind.wordings), scene, rng)
            if question and (example := _example(passage, question, program, scene)):
                asked.add(program)
                yield example


def _worded(wording: str, scene: Scene, rng: Random) -> str | None:
    wording = re.sub(r"<(.*?)>", lambda choice: rng.choice(choice[1].split("/")), wording)
    template = Template(wording)
    if not all(scene.fields.get(field) for field in template.get_identifiers()):
        return None
    question = " ".join(template.substitute(scene.fields).split())
    question = re.sub(r"(?i)\b(the|total|average|a) \1\b", r"\1", question)
    if rng.random() < 0.3:
        question = re.sub(r"\{[ab] ", lambda mark: mark[0].upper(), question.lower())
    question = question.rstrip("?.") if rng.random() < 0.25 else question
    return question if len(question) <= _LONGEST_QUESTION else None


def _example(passage: str, question: str, program: str, scene: Scene) -> TrainingExample | None:
    inner = program.removeprefix("relocate(")[:-1] if program.startswith("relocate") else program
    example = ask(passage, question, inner)
    if example is None:
        return None
    steps = example.groundings[0].replay(example.problem, example.pointers).steps
    if any(map(_is_tied, steps)):
        return None
    if inner == program:
        return example
    kept = next(s.value for s in steps[::-1] if s.operation not in ("convert", "distinct", "size"))
    members = kept.members if isinstance(kept, Several) else (kept,)
    holders = [scene.holders.get(member.sources[0].start, "") for member in members]
    if len(holders) > _MOST_HOLDERS or not all(holders):
        return None
    return ask(passage, question, f"relocate({inner}, {', '.join(holders)})")


def _is_tied(step: Derivation) -> bool:
    if not _RANKING.fullmatch(step.operation):
        return False
    values = step.operands[0].value.parts
    if step.operation in ("max", "min"):
        return values.count(step.value.parts[0]) > 1
    return len(set(values)) < len(values)
