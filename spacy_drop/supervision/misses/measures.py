"""Near misses whose question asks for another measure, or counts other things, than are given."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from ...examples import TrainingExample
from ...text.units import UNITS
from ..tabular.naming import stems, with_synonyms
from .editing import edited, replacing
from .swapping import context, operands, swapped

Things = Mapping[str, Sequence[str]]
"""For a plural noun, the others that some passage counts beside it, which so are not the same."""

# A family's measures can stand in the same place. After "!" come words that may tell of one.
_FAMILIES = """
revenue/sales/turnover ! income takings sold receipts, gross profit ! margin cost gross,
  operating profit/operating income/EBIT ! margin cost expenses earnings ebitda,
  net profit/net income/net earnings ! margin loss cost expenses, profit ! margin cost expenses
  earnings income loss surplus, EBITDA ! depreciation earnings, capex/capital expenditure/capital
  spending ! investment purchases, net debt ! borrowings loans notes, free cash flow ! operations,
  backlog/order book ! bookings, R&D spending/research spending ! development, payroll/wage bill
  ! salaries staff personnel labour labor employee pay, inventory/stock ! inventories, dividend
  ! payout distribution, advertising spend/marketing spend ! promotion campaign;
rent ! rental lease, deposit ! advance bond upfront down retainer, service charge ! maintenance,
  late fee/late charge ! overdue penalty interest, cancellation fee/cancellation charge ! refund
  termination, setup fee/set-up fee ! installation onboarding joining initial, delivery charge/
  shipping charge ! freight carriage postage, insurance premium ! cover, discount ! rebate off,
  excess/deductible, booking fee ! reservation admin;
salary ! wage pay earn, bonus ! incentive award, overtime pay ! hours, commission ! percent,
  pension contribution ! retirement super, allowance ! stipend diem, severance ! redundancy;
budget ! plan allocation approved, grant ! funding award, reserve ! contingency, loan ! borrowed
  debt mortgage credit, donation ! gift raised, fine/penalty, refund ! credit repaid returned;
interest rate ! apr coupon loan, tax rate ! vat gst duty, inflation rate ! prices cpi,
  unemployment rate/jobless rate, occupancy rate ! vacancy occupied, response rate ! replies
  returned responded, gross margin ! cost profit, market share, turnout ! votes electorate ballots,
  churn rate ! retention cancelled lost, pass rate ! fail, conversion rate ! orders;
height ! tall high, width ! wide breadth, depth ! deep, length ! long, weight/mass ! kg tonnes lb
  heavy weighs, diameter ! across radius, temperature ! degrees c f, speed ! km mph knots fast,
  volume ! litres capacity gallons, pressure ! bar psi kpa;
notice period ! terminate, warranty period ! guarantee defects, probation period/probationary
  period ! trial, grace period ! late cure, lead time ! delivery dispatch, cooling-off period
  ! cancel withdraw
"""
_RENAMED = 0.3
_COUNTED = re.compile(r"(?i)\b(?:how many (?:more |fewer )?|number of )([a-z]{3,}s)\b")
_WIDE = stems("""
    items units things pieces people persons times ones others kinds types goods products members
    individuals adults workers customers users clients vehicles animals places sites locations
    events cases points rounds lots sets parts groups records entries
""")
"""Nouns that may take in another."""


@dataclass(frozen=True)
class _Measure:
    names: tuple[str, ...]
    signs: frozenset[str]
    """The stems of the words that may tell of it."""

    @classmethod
    def of(cls, entry: str) -> "_Measure":
        names = tuple(" ".join(name.split()) for name in entry.partition("!")[0].split("/"))
        return cls(names, stems(entry) - _UNTELLING)


_UNTELLING = stems("rate fee charge period net spend time")
_MEASURES = [[*map(_Measure.of, family.split(","))] for family in _FAMILIES.split(";")]
_NAMED = {name.lower(): (one, own) for own in _MEASURES for one in own for name in one.names}
_NAME = re.compile(
    rf"(?i)(?:\A|\b(?:the|its|their|our|was|is|did|in|of|total|much) |'s )"
    rf"({'|'.join(map(re.escape, sorted(_NAMED, key=len, reverse=True)))})"
    r"(?= (?:in|for|of|at|on|was|is|be|did|from|over|than|grow\w*|rise|fall|change|up|\d)|\W*\Z)"
)


def things_of(rows: Iterable[Mapping[str, str]]) -> Things:
    counted, beside = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for row in rows:
        asked = (noun.lower() for noun in _COUNTED.findall(row["question"]))
        counted[row["passage"]].update(noun for noun in asked if _is_narrow(noun))
    for passage, nouns in counted.items():
        told = {noun for noun in nouns if re.search(rf"\d {noun}\b", passage)}
        for noun in told:
            beside[noun] |= told - {noun}
    return {noun: sorted(others) for noun, others in beside.items() if others}


def may_swap(question: str) -> bool:
    return bool(_COUNTED.search(question) or _NAME.search(question))


def thing_swapped(example: TrainingExample, things: Things, rng: Random) -> TrainingExample | None:
    """Where the operands count what the question does: "412 pallets", and then "crates".

    Now and then the passage gets the new noun too, so that an odd question is no sign to decline.
    """
    problem, picked = example.problem, operands(example)
    old = asked[1].lower() if (asked := _COUNTED.search(problem.asked)) else ""
    units = {n.unit for n in problem.numbers if any(map(n.overlaps, picked))} - {None}
    if not (old and _is_narrow(old) and len(units) == 1 and stems(*units) == stems(old)):
        return None
    new = rng.choice(things[old] if old in things and rng.random() < 0.6 else [*things, old])
    is_told = new[:4] in problem.text.lower() or stems(new) & with_synonyms(stems(problem.text))
    if is_told:
        return None
    if rng.random() < _RENAMED:
        twin = edited(example, replacing(example, old, new, passage=True))
        return twin if twin.groundings else None
    return swapped(example, old, new, picked)


def measure_swapped(example: TrainingExample, rng: Random) -> TrainingExample | None:
    if not (named := _named(example)):
        return None
    present = with_synonyms(stems(example.problem.text))
    absent = [one for one in _NAMED[named.lower()][1] if not one.signs & present]
    if not absent:
        return None
    return swapped(example, named, rng.choice(rng.choice(absent).names), operands(example))


def measure_renamed(example: TrainingExample, rng: Random) -> TrainingExample | None:
    """The twin of `measure_swapped`: a new word too, but for the same measure."""
    named, text = _named(example), example.problem.text.lower()
    names = _NAMED[named.lower()][0].names if named else ()
    if not (named and (others := [name for name in names if name.lower() not in text])):
        return None
    return edited(example, replacing(example, named, rng.choice(others), passage=False))


def _named(example: TrainingExample) -> str | None:
    """The question's one measure, if it stands beside every operand."""
    problem, picked = example.problem, operands(example)
    names: list[str] = _NAME.findall(problem.asked)
    if len(names) != 1 or not picked or "count" in example.groundings[0].program:
        return None
    beside = all(names[0].lower() in context(at, problem).lower() for at in picked)
    return names[0] if beside else None


def _is_narrow(noun: str) -> bool:
    return not (stems(noun) <= _WIDE or noun in UNITS or noun[:-1] in UNITS)
