import json

import pytest

from spacy_drop.datasets import read_items

TABLE = {
    "title": "ferry crossings, in thousands",
    "texts": [["route", "2023", ""], ["", "cars", "vans"], ["north", "30", "90"]],
}


def hitab(tmp_path, question, answer, formula, aggregation):
    record = {"id": "q", "table_id": "t", "question": question, "answer": [answer]}
    record |= {"answer_formulas": [formula], "aggregation": [aggregation]}
    (tmp_path / "q.jsonl").write_text(json.dumps(record))
    return read_items(tmp_path / "q.jsonl")[0]


def test_hitab_accepts_a_percentage_for_a_fraction_and_a_figure_in_full(tmp_path):
    (tmp_path / "hitab_tables.json").write_text(json.dumps({"t": TABLE}))
    share = hitab(tmp_path, "cars as a percentage of vans?", 0.333333, "=B5/C5", "div")
    assert share.answers[0] == ("33.33",)
    assert share.passage.startswith("ferry crossings, in thousands\n\n| route | 2023 |  |\n")
    assert hitab(tmp_path, "cars?", 30.0, "=B5", "none").answers == (("30",), ("30000",))


def test_hitab_names_its_missing_tables(tmp_path):
    with pytest.raises(ValueError, match=r"hitab_tables\.json"):
        hitab(tmp_path, "cars?", 30.0, "=B5", "none")


def test_wtq_splits_on_tabs_and_bars_with_no_quoting(tmp_path):
    (tmp_path / "wtq_tables.json").write_text(json.dumps({"c": [["Song"], ["A|B"], ["C"]]}))
    lines = ["id\tutterance\tcontext\ttargetValue", 'q\t"which songs?\tc\tA\\pB|C', ""]
    (tmp_path / "q.tsv").write_text("\n".join(lines))
    (item,) = read_items(tmp_path / "q.tsv")
    assert (item.question, item.answers) == ('"which songs?', (("A|B", "C"),))
