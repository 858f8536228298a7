import pytest

from spacy_drop.document import read_document

STATEMENT = """\
# Pellam Works

## Results (in thousands, except per share data)

| | | Year ended May 31, | |
|---|---|---|---|
| | 2024 | 2023 | 2022 |
| Costs: | | | |
| Wages | $290 | $2019 | $250 |
| Restructuring (1) | 1,200* | — | 45(a) |
| Total costs | 1,490 | 2,019 | 295 |
| Interest, net | (1,340) | 2019 | 12 |
| Diluted EPS | 0.62 | (0.38) | 1.10 |
| Employees | 940 | 1,015 | 870 |
| Growth | (5)% | 2.5% | 3% |
"""


@pytest.mark.parametrize(
    ("header", "label", "value"),
    [("2024", "Land", 29e3), ("Plan", "Other income", 29e3), ("Answered", "Calls", 29)],
)
def test_a_statement_from_pages_back_holds_only_for_accounts(header, label, value):
    table = f"| Item | {header} |\n|---|---|\n| {label} | 29 |"
    pages = "The board met and talked. " * 200
    for text, wanted in (
        (f"All figures in £000.\n\n{pages}\n\n{table}", value),
        (f"{table}\n\n{pages}\n\nAll figures in £000.", 29),
    ):
        document = read_document(text)
        assert (
            document.mentions([document.segments.index(row(document, label))])[0][0].value == wanted
        )


def row(document, label):
    return next(s for s in document.segments if s.of(document.text).startswith(label))


@pytest.mark.parametrize(
    ("label", "values", "unit"),
    [
        ("Wages", [290_000, 2_019_000, 250_000], "$"),
        ("Restructuring", [1_200_000, 0, 45_000], "$"),
        ("Interest", [-1_340_000, 2_019_000, 12_000], "$"),
        ("Diluted", [0.62, -0.38, 1.1], "$"),
        ("Employees", [940, 1015, 870], None),
        ("Growth", [-5, 2.5, 3], "%"),
    ],
)
def test_a_statement_has_its_scale_where_that_fits(label, values, unit):
    document = read_document(STATEMENT)
    numbers, dates = document.mentions([document.segment_at(row(document, label).start)])
    assert [(float(n.value), n.unit) for n in numbers] == [(value, unit) for value in values]
    assert dates == ()


def test_a_cell_has_its_labels_and_a_row_its_context():
    document = read_document(STATEMENT)
    wages = row(document, "Wages")
    assert document.label(wages.cells[1]) == "Costs, Wages, Year ended May 31, 2024 (in thousands)"
    assert [document.segments[at].kind for at in wages.context] == [
        *("heading", "heading", "header", "header", "row")
    ]
    assert [s.cells[1].total for s in (wages, row(document, "Total"))] == [False, True]
    assert document.label(row(document, "Employees").cells[3]).startswith("Employees, Year")
    assert [date.year for date in document.mentions([3])[1]] == [2024, 2023, 2022]


@pytest.mark.parametrize(
    ("above", "corner", "header", "label", "below", "value", "unit"),
    [
        ("", "", "Cost (£m)", "Wages", "", 29e6, "£"),
        ("", "$'000", "Plan", "Wages", "", 29e3, "$"),
        ("", "", "US$000", "Wages", "", 29e3, "$"),
        ("", "(in millions of €)", "Plan", "Wages", "", 29e6, "€"),
        ("", "", "TEUR", "Wages", "", 29e3, "€"),
        ("", "", "₹ crore", "Wages", "", 29e7, "₹"),
        ("", "", "Latency (ms)", "Wages", "", 29, "millisecond"),
        ("", "", "Weight, kg", "Crate", "", 29, "kilogram"),
        ("", "", "weight_kg", "Crate", "", 29, "kilogram"),
        ("", "", "Height (m)", "Mast", "", 29, "metre"),
        ("", "", "Params (M)", "Small", "", 29e6, None),
        ("", "", "Plan", "Occupancy (%)", "", 29, "%"),
        ("", "", "Plan", "Thousand Oaks", "", 29, None),
        ("", "", "Plan", "Notes at 3.5%", "", 29, None),
        ("", "", "Output (thousand tonnes)", "Mill", "", 29e3, "tonne"),
        ("Sales by site, €bn", "", "Plan", "Leeds", "", 29e9, "€"),
        ("They were as follows (dollars in millions):", "", "Plan", "Wages", "", 29e6, "$"),
        ("All figures in £000.\n\n# Costs\n\nWe spent less.", "", "Plan", "Wages", "", 29e3, "£"),
        ("", "", "Plan", "Wages", "Note: amounts are in millions of dollars.", 29e6, "$"),
        ("# Thousands flee floods", "", "Plan", "Wages", "", 29, None),
        ("It ended in thousands of deaths that year.", "", "Plan", "Wages", "", 29, None),
        ("($ in millions)", "", "% change", "Wages", "", 29, "%"),
        ("($ in millions)", "", "Plan", "Branches", "", 29, None),
        ("($ in millions)", "", "Plan", "Loans to employees", "", 29e6, "$"),
        ("($ in millions)", "", "Plan", "Current ratio", "", 29, None),
        ("($ in millions)", "", "Plan", "Tax at the statutory rate", "", 29e6, "$"),
        ("($ in millions)", "", "Plan", "Term (years)", "", 29, "year"),
        ("($ in millions)", "", "Plan", "Backlog ($bn)", "", 29e9, "$"),
        ("($ in millions)", "", "Plan", "Notes", "", 29e6, "$"),
        ("($ in millions)", "", "Rate (₹)", "Wages", "", 29, "₹"),
        ("", "", "Rm", "Wages", "", 29e6, "ZAR"),
        ("Unit: RMB million", "", "Plan", "Wages", "", 29e6, "CNY"),
        ("BD thousands", "", "Plan", "Wages", "", 29e3, None),
        ("", "", "Parcels 2024 (m)", "Home", "", 29e6, None),
        ("", "", "Age (years)", "Yard", "", 29, "year"),
        ("", "", "Penalty (£m)", "Delays (minutes)", "", 29e6, "£"),
        ("", "", "March 2024 (£m)", "Delays (minutes)", "", 29, "minute"),
        ("($ in millions)", "", "Plan", "Revised forecast (B)", "", 29e6, "$"),
        ("", "", "Revenue (B)", "Ely", "", 29e9, None),
        ("", "", "net_debt_m", "Ely", "", 29e6, None),
        ("", "Baht million", "Plan", "Wages", "", 29e6, "THB"),
        ("", "", "Net kg", "Crate", "", 29, "kilogram"),
        ("(dollars in millions, shares in thousands)", "", "Plan", "Wages", "", 29e6, "$"),
        ("(dollars in millions, shares in thousands)", "", "Plan", "Shares", "", 29e3, None),
        ("(shares in thousands, dollars in millions)", "", "Plan", "Income per share", "", 29, "$"),
        ("Guests in thousands; takings in millions of euros.", "", "Takings", "Ely", "", 29e6, "€"),
        ("Guests in thousands; takings in millions of euros.", "", "Guests", "Ely", "", 29e3, None),
        ("(£m)", "", "Plan", "Loans in euros", "", 29e6, "£"),
        ("Workforce (thousands)", "", "Plan", "Employees", "", 29e3, None),
        ("(in thousands, except per share)", "", "Plan", "Shares outstanding", "", 29e3, None),
        ("(in thousands, except share data)", "", "Plan", "Shares outstanding", "", 29, None),
    ],
)
def test_where_a_measure_comes_from(amounts, above, corner, header, label, below, value, unit):
    source = f"{above}\n\n| {corner} | {header} |\n|---|---|\n| {label} | 29 |\n\n{below}"
    assert ("29", value, unit) in amounts(source)
    assert all(number for _, number, _ in amounts(source))


def test_a_value_with_its_own_scale_keeps_it(amounts):
    source = "(in thousands)\nItem | Cost\nPlant | $1.2 million\nVans | ($3.5m)"
    assert [value for _, value, _ in amounts(source)] == [1.2e6, -3.5e6]


def test_the_unit_of_the_row_labels_is_not_that_of_the_cells(amounts):
    assert amounts("Age (years) | Cases\n0-4 | 14\n5-17 | 9")[-1] == ("9", 9, None)


def test_a_column_may_give_each_rows_unit(amounts):
    source = "Metric | Unit | Plan\nWater | litres | 40\nSales | £m | 3"
    assert amounts(source) == [("40", 40, "litre"), ("3", 3e6, "£")]


def test_one_decimal_comma_settles_the_others(amounts):
    source = "Item;Cost\nDesk;1.234,50\nLamp;1.200\nPen;3,5"
    assert [value for _, value, _ in amounts(source)] == [1234.5, 1200, 3.5]


def test_a_dash_among_words_is_no_number(amounts):
    assert amounts("Name | Role | Age\nAda | - | 31\nBo | Cook | -") == [
        ("31", 31, None),
        ("-", 0, None),
    ]


def test_years_are_told_from_amounts_by_their_column():
    document = read_document("Year | Founded | Units\n2020 | 1998 | 2019\n2021 | 2004 | 2,250")
    numbers, dates = document.mentions([1])
    assert [number.kind for number in numbers] == ["year", "year", "amount"]
    assert [date.year for date in dates] == [2020, 1998]


@pytest.mark.parametrize(
    ("source", "label"),
    [
        ("| | Home | | Away | |\n| | W | L | W | L |\n| Owls | 1 | 2 | 3 | 4 |", "Owls, Away, L"),
        ("| | | Home | | Away |\n| | W | L | W | L |\n| Owls | 1 | 2 | 3 | 4 |", "Owls, Away, L"),
        ("No. | Name | Goals\n1 | Ada | 7\n2 | Bo | 4", "2, Bo, Goals"),
        ("Desk | 240\nLamp | 32", "Lamp"),
        ("Round | 1 | 2 | 3\nAda | 70 | 68 | 71", "Ada, 3"),
        (" | 2024 | 2023\nSales | 5 | 6\n | 2022 | 2021\nSales | 7 | 8", "Sales, 2021"),
        (" | 2024 | 2023\n | £m | £m\nSales | 5 | 6\n | % | %\nTax | 7 | 8", "Tax, 2023, %"),
    ],
)
def test_the_labels_of_the_last_cell(source, label):
    document = read_document(source)
    assert document.label(document.segments[-1].cells[-1]) == label


def test_a_total_column_is_marked_but_a_share_of_the_total_is_not():
    document = read_document("Team | Home | Total | % of total\nOwls | 1 | 3 | 40")
    assert [cell.total for cell in document.segments[1].cells] == [False, False, True, False]


def test_fields_and_lists_take_scales_too(amounts):
    source = (
        "Revenue (£m): 12.5\nStaff (FTE): 2019\nResult ($000): (340)\n\n"
        "Costs (in thousands of dollars):\n- Rent: 500\n- Fuel 80\n- Branches: 12\n- In 3 parts"
    )
    values = {words: value for words, value, _ in amounts(source)}
    assert values.items() >= {"12.5": 12.5e6, "(340)": -340e3, "500": 500e3, "80": 80e3}.items()
    assert (values["12"], values["3"]) == (12, 3)


def test_notes_and_identifiers_are_no_amounts(amounts):
    source = "Item | Note | Order no. | Cost\nDesk | 4 | 20931 | 12\nLamp | 5 | 20932 | 30"
    assert [value for _, value, _ in amounts(source)] == [12, 30]


def test_a_subtotal_may_have_no_label():
    document = read_document("Item | Cost\nDesk | 12\nLamp | 30\n | 42\nTax | 4")
    assert [s.cells[-1].total for s in document.segments[1:]] == [False, False, True, False]


def test_a_percent_sign_written_once_holds_for_its_row(amounts):
    source = "(in millions)\n | 2024 | 2023\nSales | 50 | 40\nCosts | 9 | 8\nGrowth | 2.5% | 1.5"
    assert amounts(source)[-1] == ("1.5", 1.5, "%")


def test_one_date_settles_whether_the_day_comes_first_in_the_others():
    document = read_document("Due | Cost\n03/04/2025 | 12\n25/04/2025 | 30")
    assert [(date.day, date.month) for date in document.mentions([1])[1]] == [(3, 4)]


def amounts_of(text):
    document = read_document(text)
    numbers, _ = document.mentions(range(len(document.segments)))
    return [(n.value, n.unit) for n in numbers if n.kind == "amount"]


def test_a_caption_parted_from_the_only_table_still_gives_its_scale():
    table = "| | 2024 |\n|---|---|\n| Wages | 290 |\n| Rent | 40 |"
    caption = "Costs\n\nWe rent one mill.\n\nOur costs were as follows (in thousands):"
    assert amounts_of(f"{table}\n\n{caption}")[0][0] == 290_000
    assert amounts_of(f"{table}\n\n{caption}\n\n{table}")[0][0] == 290
    assert amounts_of(f"{table}\n\n{caption}\n- Tools: 12\n- Fuel: 15")[0][0] == 290


def test_a_percent_header_over_a_column_of_money_is_not_its_unit():
    rows = "| | | % change |\n|---|---|---|\n| | 2024 | 2023 |\n| Tools | $3,375 | $2,910 |"
    assert amounts_of(f"{rows}\n| Parts | 1,649 | 1,294 |")[-1] == (1294, "$")


@pytest.mark.parametrize(
    ("title", "header", "value", "unit"),
    [
        ("", "value_usd_m", 12e6, "$"),
        ("", "cost_k_eur", 12e3, "€"),
        ("", "length_m", 12, "metre"),
        ("", "Debt (Rp bn)", 12e9, "IDR"),
        ("", "Months booked", 12, "month"),
        ("Results, MEUR", "Sales", 12e6, "€"),
        ("Tembo Haulage (K) Ltd", "Hours", 12, "hour"),
        ("", "Volume (m items)", 12e6, None),
        ("", "Sow (weeks before frost)", 12, "week"),
        ("(dollars in thousands)", "Homes delivered", 12, None),
        ("", "Telephone", 12, None),
    ],
)
def test_a_column_takes_the_measure_that_is_meant(amounts, title, header, value, unit):
    table = f"{title}\n\n| site | {header} |\n|---|---|\n| North | 12 |\n| South | 15 |"
    assert amounts(table)[0] == ("12", value, unit)


@pytest.mark.parametrize("caption", ["(in thousands, except ARPA)", "(subscribers in thousands)"])
def test_a_caption_leaves_out_what_it_is_not_about(amounts, caption):
    table = (
        f"{caption}\n\n| | East | West |\n|---|---|---|\n| Prepaid | 42 | 30 |\n| ARPA | $8 | $9 |"
    )
    assert [value for _, value, _ in amounts(table)] == [42_000, 30_000, 8, 9]


def test_dates_with_dots_can_be_headers(amounts):
    table = "| €m | 31.12.2024 | 31.12.2023 |\n|---|---|---|\n| Loans | 42 | 30 |"
    assert amounts(table)[-1] == ("30", 30e6, "€")


@pytest.mark.parametrize(
    ("caption", "headers", "expected"),
    [
        ("Cell count is in thousands per mL.", "Lactation | Cell count", [(2, None), (3e3, None)]),
        ("Cell count is in thousands per mL.", "Litres | SCC", [(2, "litre"), (3e3, None)]),
        ("Times are in seconds.", "Age | Final time", [(2, None), (3, "second")]),
        ("Visitors are in thousands.", "Visitors | Last year", [(2e3, None), (3e3, None)]),
        ("Revenue is in thousands.", "Revenue | Costs", [(2e3, None), (3e3, None)]),
        ("Output is in thousands.", "North | Tonnes", [(2e3, None), (3e3, "tonne")]),
        ("Weekly results (US$)", "Overtime | Ticket time", [(2, "$"), (3, None)]),
        ("Revenue (US$)", "Point in time | Over time", [(2, "$"), (3, "$")]),
        ("(in thousands)", "Output | Employees (number)", [(2e3, None), (3, None)]),
        ("(in thousands)", "Sales | Headcount", [(2e3, None), (3, None)]),
        ("(in thousands)", "Number | Shares (number)", [(2e3, None), (3e3, None)]),
        ("Spend in R thousands", "Plan | Actual", [(2e3, "ZAR"), (3e3, "ZAR")]),
        (
            "Regional spend for the year to March, in thousands of rand.",
            "Plan | Actual",
            [(2e3, "ZAR"), (3e3, "ZAR")],
        ),
        ("It ended in thousands of dollars of damage that year.", "A | B", [(2, None), (3, None)]),
        ("", "Spend (R thousands) | Cost (R)", [(2e3, "ZAR"), (3, None)]),
        ("", "Rand Water | Sales in Rand Park", [(2, None), (3, None)]),
        ("", "eur_per_litre | usd_per_hr", [(2, "€"), (3, "$")]),
        ("", "cadmium_mg_kg | Price per kg", [(2, None), (3, None)]),
        ("", "weight_min_kg | Fee (¢)", [(2, "kilogram"), (3, "cent")]),
    ],
)
def test_each_column_takes_only_what_is_said_of_it(amounts, caption, headers, expected):
    found = amounts(f"{caption}\n\n| Site | {headers} |\n|---|---|---|\n| North | 2 | 3 |")
    assert [each[1:] for each in found] == expected


@pytest.mark.parametrize(
    ("header", "label", "value"),
    [
        ("Assets (S$m)", "Global Index", 150e6),
        ("Exposure (S$m)", "High Yield", 150e6),
        ("Cost (£m)", "Vehicles", 150e6),
        ("Revenue (£m)", "Growth rate", 150),
        ("2024 (£m)", "Price Index", 150),
        ("Group (£m)", "Employees", 150),
    ],
)
def test_a_name_does_not_undo_the_scale_of_its_column(amounts, header, label, value):
    assert amounts(f"| Item | {header} |\n|---|---|\n| {label} | 150 |")[-1][1] == value


@pytest.mark.parametrize(
    ("label", "below", "total"),
    [
        ("Total cholesterol", "", False),
        ("Total dissolved solids", "", False),
        ("Bilirubin, total", "", False),
        ("Total protein", "\nAlbumin | 4", False),
        ("Total protein", "", True),
        ("Total assets", "\nDebt | 4", True),
    ],
)
def test_a_laboratory_result_is_no_total(label, below, total):
    document = read_document(f"Item | Result\nOne | 90\nTwo | 50\n{label} | 190{below}")
    assert row(document, label).cells[1].total == total
