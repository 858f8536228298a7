"""Makes expressions of a written program, with each leaf's type from the operation above it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from ...examples import Pick
from ...mentions import DateMention, Extent, NumberMention
from ...programs.leaves import mentions_for
from ...programs.operations import OPERATIONS, Type
from ...programs.trees import LEAVES
from ...programs.values import Several
from ..search.expressions import Expression
from ..search.repeats import with_repeats
from .places import LISTS, Finder, Places
from .syntax import Call, Term

_MOST_READINGS = 64


@dataclass(frozen=True)
class Builder:
    finder: Finder

    def readings(self, term: Term, wanted: Type) -> list[Expression]:
        """More than one where a quotation stands for several different values."""
        if isinstance(term, str) and term.isdigit():
            return [Expression(term)]
        if isinstance(term, Call) and term.name in LEAVES:
            return self._leaf(term.name, term.arguments)
        if isinstance(term, Call) and term.name not in (*LISTS, "cell"):
            return list(islice(self._call(term), _MOST_READINGS))
        listed = isinstance(term, Call) and term.name in LISTS
        leaves = ("things", "numbers", "dates") if listed else ("number", "date", "span")
        failure = ValueError("a list stands where one value belongs, or one value for a list")
        for leaf in leaves:
            if LEAVES[leaf] in wanted or (leaf != "things" and LEAVES[leaf].member in wanted):
                try:
                    return self._leaf(leaf, [term])
                except ValueError as error:
                    failure = error
        raise failure

    def _call(self, call: Call) -> Iterator[Expression]:
        if call.name not in OPERATIONS:
            raise ValueError(f"there is no operation {call.name}")
        takes = OPERATIONS[call.name].takes
        if call.name == "relocate" and len(call.arguments) > 1:
            held = self.readings(call.arguments[0], takes[0])
            yield from (self._relocated(one, call.arguments[1:]) for one in held)
            return
        if len(call.arguments) != len(takes):
            raise ValueError(f"{call.name} takes {len(takes)} arguments")
        for arguments in product(*map(self.readings, call.arguments, takes)):
            yield Expression(call.name, arguments)

    def _leaf(self, leaf: str, terms: Sequence[Term]) -> list[Expression]:
        members, problem = self.finder.members(terms), self.finder.problem
        if LEAVES[leaf].member is not Type.TEXT:
            members = [self._mentions(leaf, places) for places in members]
        else:
            members = [tuple(filter(problem.passage.holds, places)) or places for places in members]
        if LEAVES[leaf].is_list:
            chosen = sorted(self.finder.one_each(members), key=lambda extent: extent.start)
            return [Expression(leaf, pick=Pick.of(*chosen))]
        if len(members) > 1:
            raise ValueError(f"{leaf} takes one mark")
        if not members or leaf == "span":
            return [Expression(leaf, pick=Pick(tuple(members)))]
        alike: dict[object, list[Extent]] = {}
        for mention in members[0]:
            alike.setdefault(replace(mention, start=0, end=0), []).append(mention)
        return [Expression(leaf, pick=Pick((with_repeats(g, problem),))) for g in alike.values()]

    def _mentions(self, leaf: str, places: Places) -> tuple[NumberMention | DateMention, ...]:
        problem = self.finder.problem
        found = [[m for m in mentions_for(leaf, problem) if m.overlaps(at)] for at in places]
        if single := tuple(inside[0] for inside in found if len(inside) == 1):
            return single
        kind, words = LEAVES[leaf].member.name, places[0].of(problem.text)
        raise ValueError(f"the scanner finds {len(found[0])} of type {kind} in {words!r}")

    def _relocated(self, held: Expression, terms: Sequence[Term]) -> Expression:
        problem, holders = self.finder.problem, self.finder.members(terms)
        value = held.grounding().replay(problem).done[:1]
        while value and value[0].operation in ("convert", "distinct", "size"):
            value = value[0].operands
        result = value[0].value if value else Several(())
        members = result.members if isinstance(result, Several) else (result,)
        anchors = tuple(member.sources[0] for member in members if member.sources)
        if anchors and len(anchors) != len(holders):
            raise ValueError(f"there are {len(anchors)} numbers and {len(holders)} holders")
        groups = tuple(map(self._beside, holders, anchors))
        return Expression(
            "relocate", (held, Expression("holder", pick=Pick(groups, anchors=anchors)))
        )

    def _beside(self, places: Places, anchor: Extent) -> Places:
        """Those in the mention's own sentence or row, or in its labels, if there are any."""
        problem = self.finder.problem
        cell = problem.passage.holds(anchor) and problem.document.cell_at(anchor.start)
        near = [problem.sentences[problem.sentence_of(anchor)]]
        near += [*cell.row_labels, *cell.column_labels] if cell else []
        return tuple(at for at in places if any(map(at.overlaps, near))) or places
