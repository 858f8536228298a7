"""`predict` from and to Excel, with a stand-in for the pipeline."""

import json
from datetime import datetime
from decimal import Decimal

import openpyxl
import pytest

from spacy_drop.files import predict_file
from spacy_drop.records import Reasoning


def as_number(pairs):
    for unit, text in pairs:
        yield Reasoning((text,), Decimal(text), unit.strip("-") or None, confidence=0.9)


def predicted(source, name="out.xlsx"):
    predict_file(source, source.with_name(name), lambda: as_number)
    header, *rows = openpyxl.load_workbook(source.with_name(name)).active
    return [{h.value: cell for h, cell in zip(header, row, strict=True)} for row in rows]


def from_json(folder, *lines):
    (folder / "in.jsonl").write_text("\n".join(lines))
    return predicted(folder / "in.jsonl")


def test_a_workbook_as_users_keep_it_comes_back_with_its_types(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    header, day = [" Passage", "QUESTION", "Sent", "Code"], datetime(2026, 3, 1)
    sheet = book.create_sheet("Rows")
    for row in (["Title"], [], header, ["kg", "4", day, "007", 2.5], [], header, ["kg"]):
        sheet.append(row)
    book.save(tmp_path / "in.xlsx")
    good, bad = ({k: c.value for k, c in row.items()} for row in predicted(tmp_path / "in.xlsx"))
    assert [good[name] for name in ("Sent", "Code", "column_5")] == [day, "007", 2.5]
    assert (good["answer"], good["value"], good["unit"]) == ("4", 4, "kg")
    assert bad["error"] == "row 7: The question is empty."
    predict_file(tmp_path / "in.xlsx", tmp_path / "out.csv", lambda: as_number)
    table = (tmp_path / "out.csv").read_text(encoding="utf8")
    assert table.startswith("\ufeffPassage,") and "kg,4,2026-03-01,007,2.5," in table


@pytest.mark.parametrize(
    ("unit", "text", "value", "format"),
    [
        ("-", "2024", 2024, "0"),
        ("€", "1200000", 1200000, "#,##0"),
        ("-", "12345678901234567", "12345678901234567", "General"),
    ],
)
def test_an_amount_is_a_number_if_excel_can_hold_it(tmp_path, unit, text, value, format):
    (row,) = from_json(tmp_path, json.dumps({"passage": unit, "question": text}))
    assert (row["value"].value, row["value"].number_format) == (value, format)


def test_what_excel_cannot_hold_is_text(tmp_path):
    texts = {"=a": "=1+1", "b": "#N/A", "c": "page\fbreak\ud800", "d": "😀" * 20_000, "e": [1]}
    line = json.dumps({"passage": "-", "question": "1", **texts})
    (row,) = from_json(tmp_path, line[:-1] + ', "f": 12345678901234567.89, "g": NaN, "h": 1.50}')
    assert {row[name].data_type for name in (*texts, "f")} == {"s"}
    assert [row[name].value for name in ("=a", *"bcefgh")] == [
        *("=1+1", "#N/A", "page break ", "[1]", "12345678901234567.89", None, 1.5)
    ]
    assert row["d"].value == "😀" * 16_383 + "…"
