import pytest

from spacy_drop.document import read_document

TABLE = "| Item | 2024 |\n|---|---|\n| North | 29 |\n| South | 31 |"
CAPTIONS = [
    ("USD 1,000", 1e3, "$"),
    ("EUR 1 000", 1e3, "€"),
    ("Income statement (NOK 1000)", 1e3, "NOK"),
    ("All amounts in EUR 1.000", 1e3, "€"),
    ("x € 1,000", 1e3, "€"),
    ("In billion Rupiah", 1e9, "IDR"),
    ("In million Baht", 1e6, "THB"),
    ("Sales by region, thousands, 2024", 1e3, None),
    ("Operating costs, £000", 1e3, "£"),
    ("k€", 1e3, "€"),
    ("Mio. EUR", 1e6, "€"),
    ("R'm", 1e6, "ZAR"),
    ("Figures in mn", 1e6, None),
    ("Thousands", 1e3, None),
    ("(Unit: 100 million yen)", 1e8, "¥"),
    ("Production (1,000 tonnes)", 1e3, "tonne"),
]


def values(found):
    return [value for _, value, _ in found]


@pytest.mark.parametrize(("caption", "scale", "unit"), CAPTIONS)
def test_a_caption_reads_the_same_above_a_table_and_in_its_corner(amounts, caption, scale, unit):
    above = f"The board is pleased with the year.\n\n{caption}\n\n{TABLE}"
    for text in (above, f"# {caption}\n\n{TABLE}", TABLE.replace("Item", caption)):
        assert amounts(text)[-1] == ("31", 31 * scale, unit)


def test_a_header_row_may_repeat_one_thousand(amounts):
    text = "Item,2024,2023\n,NOK 1000,NOK 1000\nSales,29,30\nRent,3,4"
    assert amounts(text)[-1] == ("4", 4000, "NOK")


@pytest.mark.parametrize(
    "text",
    [
        'Cover,EUR 500,"EUR 1,000"\nCar,29,30\nHome,3,4',
        'Loan,2024,2023\n"USD 500",29,30\n"USD 1,000",3,4',
        "The grand prize (USD 1,000)\n\nName,Score\nAnn,29\nBo,4",
        "Total expenses ($1,000)\n- Rent: 996\n- Food: 4",
    ],
)
def test_one_thousand_is_elsewhere_an_amount(amounts, text):
    found = values(amounts(text))
    assert 1000 in found
    assert found[-1] == 4


@pytest.mark.parametrize(
    "caption",
    [
        "$ in millions, shares in thousands",
        "($m; shares in 000s)",
        "($ in millions, except shares in thousands and per share data)",
    ],
)
def test_each_part_of_a_caption_has_its_rows(amounts, caption):
    rows = "Revenue,29\nDiluted shares,31\nShare-based pay,12\nEPS,1.20"
    assert values(amounts(f"{caption}\n\nItem,2024\n{rows}")) == [29e6, 31e3, 12e6, 1.2]


def test_a_note_belongs_to_the_table_that_it_touches(amounts):
    below = f"{TABLE}\nAll figures in £000\n\n{TABLE}\n(in millions)"
    assert values(amounts(below)) == [29e3, 31e3, 29e6, 31e6]
    assert values(amounts(f"{TABLE}\n\n(in thousands)\n{TABLE}")) == [29, 31, 29e3, 31e3]


@pytest.mark.parametrize(
    ("caption", "first", "scale"),
    [
        ("($ in thousands)", "Car wash", 1000),
        ("Revenue by department (in thousands)", "Spa", 1000),
        ("($ in thousands)", "Revenue", 1),
        ("Key figures (£000)", "Cash", 1),
    ],
)
def test_rooms_are_money_in_a_breakdown(amounts, caption, first, scale):
    text = f"{caption}\n\nItem,2024\n{first},7\nRooms,290\nNumber of rooms,140\nEmployees,60"
    assert values(amounts(text)) == [7000, 290 * scale, 140, 60]


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("Item,Unit,Usage,Rate,Charge\nPower,kWh,1200,0.25,300.00", ["kWh", None, None]),
        ("Item,Amount,Unit,Price\nFlour,500,g,1.20", ["gram", None]),
        ("Item,Currency,Qty,Weight,Amount\nBolts,USD,12,40,300.00", [None, None, "$"]),
        ("Currency: USD\n\nItem,Pallets,Rating,Freight\nBolts,12,4.5,300", [None, None, "$"]),
        ("Currency: USD\n\nCustomer,Current,30 days\nAcme,120,40", ["$", "$"]),
        ("(in thousands)\n\nItem,2024\nDividend (p),4.5", ["penny"]),
    ],
)
def test_a_unit_goes_only_to_the_columns_that_it_measures(amounts, text, units):
    assert [unit for _, _, unit in amounts(text)][-len(units) :] == units


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Rents\n- Arable £27 an acre (£25)", 25),
        ("Crops\n- Yield 8.1 t/ha (7.9)", 7.9),
        ("Crop,Rent\nArable,£27 (£25)", 25),
        ("Results\n- Net result (£400)", -400),
        ('Account,Balance\nCash,50\nLoan,"1,200-"', -1200),
        ("Sales were MSEK 45.2 (40.1).", 40.1e6),
        ("Cash was 12.5 MEUR (11.0).", 11e6),
        ("In 2023 TEUR 20 was paid.", 20e3),
        ("In MSEK\n\nItem,2024\nRent,30\nWages,MSEK 45", 45e6),
        ("Region,Revenue\nNorth,800k\nSouth,1.2m", 1.2e6),
        ("Plant,Height\nRose,0.8m\nYew,1.2m", 1.2),
    ],
)
def test_a_value_has_its_sign_and_scale(amounts, text, last):
    assert values(amounts(text))[-1] == last


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Port,20ft,40ft\nBusan,1200,2100\nOslo,900,1500", "header"),
        ("Product,250g,1kg\nTea,3.50,11.00\nCoffee,4.50,15.00", "header"),
        ("Tea,250g,500g\nCoffee,100g,200g\nRice,1kg,2kg", "row"),
        ("Revenue,5m,6m\nStaff,40,50\nSites,1,2", "row"),
    ],
)
def test_sizes_head_columns_of_other_numbers(outline, text, kind):
    assert outline(text)[0][0] == kind


def test_quarters_in_a_header_are_periods():
    numbers, dates = read_document("Item,2Q19,1Q07\nSales,5,6").mentions([0])
    assert [(date.year, date.quarter) for date in dates] == [(2019, 2), (2007, 1)]
    assert all(number.kind == "year" for number in numbers)
