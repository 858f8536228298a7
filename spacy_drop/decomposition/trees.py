"""Applies templates to a question, and again to its subquestions, giving a tree."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ..mentions import Extent
from ..programs.trees import Program, parse
from .coordination import lists, terms_of, without_total
from .templates import BuiltIn, FromPointers, FromWords, Pair, Template
from .wording import DIRECTION, search

MIN_TEMPLATE_CHANCE = 0.3


@dataclass(frozen=True)
class Node:
    """An operation over operands, or a subquestion to read as a "number" or a "date"."""

    operation: str
    question: str
    operands: tuple["Node", ...] = ()
    registered: bool = False
    """Whether `operation` names a user's template."""

    def walk(self) -> Iterator["Node"]:
        yield self
        for operand in self.operands:
            yield from operand.walk()

    @property
    def leaves(self) -> list["Node"]:
        return [node for node in self.walk() if not node.operands]

    def render(self, slots: Iterator[str]) -> str:
        if not self.operands:
            return f"{self.operation}(read({next(slots)}))"
        return f"{self.operation}({', '.join(node.render(slots) for node in self.operands)})"


@dataclass(frozen=True)
class Decomposition:
    tree: Node
    programs: tuple[str, ...]
    """The classifier's programs that these subquestions serve, or the name of a user's template."""
    templates: Mapping[str, Template]
    """The user's, by name."""

    @property
    def overrides(self) -> bool:
        """Whether a user's template has a part in it. The modules know nothing of those."""
        return any(node.registered for node in self.tree.walk())


@dataclass(frozen=True)
class Decomposer:
    built_in: Sequence[BuiltIn]
    registered: Sequence[Template]
    max_depth: int

    def __call__(
        self, question: str, chances: Mapping[str, float], pair: Pair | None
    ) -> Decomposition | None:
        """`chances` are the classifier's, by program, and `pair` is the two pointed entities."""
        templates = {template.name: template for template in self.registered}
        if tree := self._registered(question, self.max_depth):
            return Decomposition(tree, (tree.operation,), templates)
        # Programs that need the same subquestions, such as `larger` and `smaller`, share them.
        groups: dict[tuple[BuiltIn, tuple[Program, ...]], list[str]] = {}
        for name in sorted(chances, key=lambda name: -chances[name]):
            if template := self._template(program := parse(name)):
                groups.setdefault((template, program.arguments), []).append(name)
        for names in groups.values():
            if sum(chances[name] for name in names) < MIN_TEMPLATE_CHANCE:
                continue
            if tree := self._built_in(parse(names[0]), question, self.max_depth, pair):
                found = Decomposition(tree, tuple(names), templates)
                return replace(found, programs=(names[0],)) if found.overrides else found
        return None

    def _template(self, program: Program) -> BuiltIn | None:
        for template in self.built_in:
            if isinstance(template, FromWords) and program.name == template.program:
                return template
            if isinstance(template, FromPointers) and program.operation in template.operations:
                return template
        return None

    def _built_in(
        self, program: Program, question: str, depth: int, pair: Pair | None, named: str = ""
    ) -> Node | None:
        template = self._template(program)
        if template is None or depth < 1:
            return None
        operands: list[Node | None] = []
        if isinstance(template, FromWords):
            terms = template.write(question, named)
            operands += [self._operand(Program(template.reads), q, depth - 1) for q in terms]
        # The options of "Was it higher or lower?" are no things to ask about.
        elif pair and not all(search(rf"^(?:{DIRECTION})$", side.of(question)) for side in pair):
            pair = _whole_lists(question, program, pair)
            questions = template.write(question, *pair)
            nested = any(argument.arguments for argument in program.arguments)
            for argument, asked, entity in zip(program.arguments, questions, pair, strict=True):
                # The "combined" that ends the question is the other operand's.
                asked = without_total(asked) if nested and not argument.arguments else asked
                operands.append(self._operand(argument, asked, depth - 1, entity.of(question)))
        if not operands or None in operands:
            return None
        return Node(program.operation, question, tuple(node for node in operands if node))

    def _operand(self, program: Program, question: str, depth: int, named: str = "") -> Node | None:
        if program.operation != "date" and (node := self._registered(question, depth)):
            return node
        if program.arguments:
            return self._built_in(program, question, depth, None, named)
        return Node(program.operation, question)

    def _registered(self, question: str, depth: int) -> Node | None:
        for template in self.registered if depth > 0 else ():
            if not (questions := template.match(question)):
                continue
            if not isinstance(questions, list | tuple) or {type(q) for q in questions} != {str}:
                raise TypeError(
                    f"The match of the template {template.name} must give a list of subquestions "
                    f"or None, not {questions!r}."
                )
            operands = tuple(
                (q != question and self._registered(q, depth - 1)) or Node("number", q)
                for q in questions
            )
            return Node(template.name, question, operands, registered=True)
        return None


def _whole_lists(question: str, program: Program, pair: Pair) -> Pair:
    """Where an operand is a sum and the pointers mark one of its terms, mark them all."""
    first, second = pair
    regions = (Extent(0, second.start), Extent(first.end, len(question)))
    whole = []
    for argument, entity, region in zip(program.arguments, pair, regions, strict=True):
        terms = terms_of(" " * region.start + region.of(question)) if argument.arguments else []
        if not lists(entity.of(question)) and any(term.overlaps(entity) for term in terms):
            entity = Extent(min(entity.start, terms[0].start), max(entity.end, terms[-1].end))
        whole.append(entity)
    return pair if whole[0].overlaps(whole[1]) else (whole[0], whole[1])
