"""Formulas, as a reader sees them."""

import random
from decimal import Decimal

import pytest

from spacy_drop.examples.groundings import Grounding, Pick
from spacy_drop.problems.problem import read_problem
from spacy_drop.programs.amounts import amount
from spacy_drop.programs.interpreter import Derivation
from spacy_drop.programs.notation import amount_in, formula
from spacy_drop.programs.values import Quantity, Several
from spacy_drop.supervision.written import read_written

PASSAGE = """P <<<
Results (in thousands)

| Item | 2024 | 2025 |
|---|---|---|
| Revenue | 800 | 1,000 |
| Wages | 310 | 350 |

The lease was signed on 3 March 2024 for 18 months. Pens cost $2.50, and we need 40.
>>>"""


def written(program, answer, question="What is it?", passage=PASSAGE):
    (example,) = read_written(f"{passage}\nQ {question} | {program} | {answer}")
    return formula(example.groundings[0].replay(example.problem).done[0], example.problem)


@pytest.mark.parametrize(
    ("program", "answer", "expected"),
    [
        (
            'percent_change("800", "1,000")',
            25,
            "(Revenue 2025 − Revenue 2024) ÷ Revenue 2024 = 25%",
        ),
        (
            'share(subtract("1,000", "350"), "1,000")',
            65,
            "2025: (Revenue − Wages) ÷ Revenue = 65%",
        ),
        ('ratio(sum(["310", "350"]), 12)', 55000, "(Wages 2024 + Wages 2025) ÷ 12 = 55,000"),
        ('product("$2.50", "40")', 100, "$2.50 × 40 = $100"),
        ('exceeds("350", "310")', "yes", "Wages 2025 > Wages 2024 → yes"),
        (
            'date_plus("3 March 2024", "18 months")',
            "2025-09-03",
            "3 March 2024 + 18 months → 2025-09-03",
        ),
        ('number("350")', 350000, None),
        ('sum(["350"])', 350000, None),
        ('ratio(max(["350"]), 2)', 175000, "Wages 2025 ÷ 2 = 175,000"),
        ('count(["Revenue", "Wages"])', 2, "count of (Revenue, Wages) = 2"),
        ('mean(["310", "350"])', 330000, "average of Wages (2024, 2025) = 330,000"),
        (
            'relocate(max(["1,000", "350"]), "Revenue")',
            "Revenue",
            "2025: largest of (Revenue, Wages) is 1,000,000 → Revenue",
        ),
    ],
)
def test_a_formula_names_cells_by_their_labels(program, answer, expected):
    assert written(program, answer) == expected


def test_a_result_in_the_scale_asked_for_says_so():
    found = written('add("800", "1,000")', 1.8, "What was revenue over both years, in millions?")
    assert found == "Revenue 2024 + Revenue 2025 = 1.8 million"
    assert amount_in(found) == "1.8 million"


def test_operands_that_labels_do_not_tell_apart_are_figures():
    passage = "P <<<\n| Item | Cost |\n|---|---|\n| Taxi | $31 |\n| Taxi | $48 |\n>>>"
    assert written('add("$31", "$48")', 79, passage=passage) == "$31 + $48 = $79"


def test_a_computed_year_has_no_separator():
    passage = "P The mill opened in 1962, and 14 were built."
    assert written('add("1962", "14")', 1976, passage=passage) == "1962 + 14 = 1976"


@pytest.mark.parametrize(
    ("name", "gathered", "expected"),
    [
        ("bulk_price", False, "bulk price of 13 and 17 and 19 = 49"),
        ("add", False, "add of 13 and 17 and 19 = 49"),
        ("sum", True, "13 + 17 + 19 = 49"),
    ],
)
def test_templates_and_subanswers_have_formulas(name, gathered, expected):
    problem = read_problem("What is it?", "They are 13 and 17 and 19.")
    operands = tuple(Derivation("number", Quantity(n.value, None, (n,))) for n in problem.numbers)
    if gathered:
        operands = (Derivation("together", Several(tuple(o.value for o in operands)), operands),)
    assert formula(Derivation(name, Quantity(Decimal(49)), operands), problem) == expected


def test_a_long_list_is_cut_short():
    rows = "\n".join(f"| Shop {chr(65 + n)} | {100 + n} |" for n in range(20))
    table = f"P <<<\n| Name | Sales |\n|---|---|\n{rows}\n>>>"
    found = written('sum(column("Sales"))', 2190, passage=table)
    assert found == "sum of Sales (Shop A, Shop B, Shop C, …, Shop T) = 2,190"


@pytest.mark.parametrize(
    ("digits", "unit", "expected"),
    [
        ("-35000", "$", "−$35,000"),
        ("112.5", "£", "£112.50"),
        ("2400", "NZD", "NZD 2,400"),
        ("1", "day", "1 day"),
        ("6", "foot", "6 feet"),
        ("90", "km/h", "90 km/h"),
        ("12", "$/hour", "$12 per hour"),
        ("45", "pallets", "45 pallets"),
        ("45", "overall", "45"),
    ],
)
def test_an_amount_has_its_separators_and_unit(digits, unit, expected):
    assert amount(digits, unit) == expected


@pytest.mark.parametrize("seed", range(30))
def test_the_brackets_keep_the_meaning(seed):
    rng, numbers = random.Random(seed), [13, 17, 19, 23, 29, 31, 37, 41]
    problem = read_problem("What is it?", f"They are {' and '.join(map(str, numbers))}.")
    names = ["add", "subtract", "change", "product", "ratio", "midpoint"]

    def program(depth):
        if not depth or (depth < 3 and rng.random() < 0.2):
            return "number"
        return f"{rng.choice(names)}({program(depth - 1)}, {program(depth - 1)})"

    picks = tuple(Pick.of(mention) for mention in problem.numbers)
    name = program(3)
    outcome = Grounding(name, picks[: name.count("number")]).replay(problem)
    left = formula(outcome.done[0], problem).split(" = ")[0]
    python = left.translate(str.maketrans("−×÷", "-*/"))
    assert eval(python) == pytest.approx(float(outcome.value.value))
