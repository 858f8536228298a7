"""Formulas, as a reader sees them."""

import pytest

from spacy_drop.programs.notation import formula
from spacy_drop.supervision.written import read_written

PASSAGE = """P <<<
Results (in thousands)

| Item | 2024 | 2025 |
|---|---|---|
| Revenue | 800 | 1,000 |
| Wages | 310 | 350 |

The lease was signed on 3 March 2024 for 18 months. Pens cost $2.50, and we need 40.
>>>"""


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
            "(Revenue 2025 − Wages 2025) ÷ Revenue 2025 = 65%",
        ),
        ('ratio(sum(["310", "350"]), 12)', 55000, "(Wages 2024 + Wages 2025) ÷ 12 = 55000"),
        ('product("$2.50", "40")', 100, "$2.50 × 40 = 100"),
        ('exceeds("350", "310")', "yes", "Wages 2025 > Wages 2024 → yes"),
        (
            'date_plus("3 March 2024", "18 months")',
            "2025-09-03",
            "3 March 2024 + 18 months → 2025-09-03",
        ),
        ('number("350")', 350000, None),
    ],
)
def test_a_formula_names_cells_by_their_labels(program, answer, expected):
    (example,) = read_written(f"{PASSAGE}\nQ What is it? | {program} | {answer}")
    outcome = example.groundings[0].replay(example.problem)
    assert formula(outcome.done[0], example.problem) == expected


def test_a_long_list_is_cut_short():
    rows = "\n".join(f"| Shop {chr(65 + n)} | {100 + n} |" for n in range(20))
    table = f"P <<<\n| Name | Sales |\n|---|---|\n{rows}\n>>>"
    (example,) = read_written(f'{table}\nQ Total? | sum(column("Sales")) | 2190')
    written = formula(example.groundings[0].replay(example.problem).done[0], example.problem)
    assert written.endswith("Shop F Sales + … + Shop T Sales = 2190")
