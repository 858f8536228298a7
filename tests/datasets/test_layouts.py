import gzip
import json
import os
from pathlib import Path

import pytest

from spacy_drop.datasets import Item, is_subtraction, read_items

ROOT = Path(__file__).parents[1]
DEV = Path(os.environ.get("DROP_DATA", ROOT / "../shared/data")) / "drop_dev.json.gz"
BLANK = {"number": "", "spans": [], "date": {"day": "", "month": "", "year": ""}}


def write(path, *records):
    raw = "\n".join(json.dumps(record, ensure_ascii=False) for record in records).encode()
    path.write_bytes(gzip.compress(raw) if path.suffix == ".gz" else raw)
    return path


def read_drop(path, answer, **fields):
    record = {"query_id": "q", "question": "Why?", "answer": BLANK | answer, **fields}
    [item] = read_items(write(path, {"p": {"passage": "Text.", "qa_pairs": [record]}}))
    return item


@pytest.mark.parametrize("name", ["drop.json", "drop.json.gz"])
@pytest.mark.parametrize(
    ("answer", "parts", "answer_type"),
    [
        ({"number": "0"}, ("0",), "number"),
        ({"number": "4", "date": {"year": "1900"}}, ("4",), "number"),
        ({"spans": ["oak", " "]}, ("oak",), "span"),
        ({"spans": ["oak", "elm"]}, ("oak", "elm"), "spans"),
        ({"date": {"year": "1900", "month": "May", "day": ""}}, ("May 1900",), "date"),
        ({}, ("",), "span"),
    ],
)
def test_drop_answers(tmp_path, name, answer, parts, answer_type):
    expected = Item("q", "p", "Text.", "Why?", (parts,), answer_type, None)
    assert read_drop(tmp_path / name, answer) == expected


def test_validated_answers_follow_the_main_one(tmp_path):
    validated = [BLANK, BLANK | {"spans": ["four"]}]
    item = read_drop(tmp_path / "d.json", {"number": "4"}, validated_answers=validated, type="sum")
    assert (item.answers, item.answer_type, item.tag) == ((("4",), ("four",)), "number", "sum")


def test_squad_passages_are_named_by_title_and_index(tmp_path):
    record = {"id": "q", "question": "What?", "answers": [{"text": "oak"}, {"text": "An oak"}]}
    paragraphs = [{"context": "Nothing.", "qas": []}, {"context": "An oak.", "qas": [record]}]
    path = write(tmp_path / "s.json", {"data": [{"title": "Trees", "paragraphs": paragraphs}]})
    assert read_items(path) == [
        Item("q", "Trees#1", "An oak.", "What?", (("oak",), ("An oak",)), "span")
    ]


@pytest.mark.parametrize("name", ["cases.jsonl", "cases.jsonl.gz"])
def test_json_lines(tmp_path, name):
    base = {"id": "q", "kind": "mixed", "passage": "One\u2028two.", "question": "What?"}
    forms = [["-1.5", "-1.5 m"], ["oak"], ["oak | elm"], []]
    items = read_items(write(tmp_path / name, *(base | {"answers": form} for form in forms)))
    assert [(item.answers, item.answer_type) for item in items] == [
        ((("-1.5",), ("-1.5 m",)), "number"),
        ((("oak",),), "span"),
        ((("oak", "elm"),), "spans"),
        ((), "none"),
    ]
    assert items[0].tag == "mixed"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", None, "Cannot read"),
        ("a.json", b"{", "not valid JSON"),
        ("a.json", b"\xff\xfe", "Cannot read"),
        ("a.json", b"[]", "top level is a list"),
        ("a.json", b'{"p": 1}', "wrong layout"),
        ("a.json", b'{"p": {"passage": ""}}', "lacks the field 'qa_pairs'"),
        ("a.json.gz", b"{}", "Not a gzipped file"),
        ("a.json.gz", gzip.compress(b"{}", mtime=0)[:-4], "Cannot read"),
        ("a.jsonl", b"{}\n{", "Line 2"),
        ("a.jsonl", b'{"answers": "45"}', "must be in a list"),
        ("a.jsonl", b'{"id": "q", "answers": [], "passage": null}', "must be a string"),
    ],
)
def test_errors_name_the_file_and_the_cause(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=cause) as caught:
        read_items(tmp_path / name)
    assert name in str(caught.value)


@pytest.mark.parametrize(
    ("question", "answer_type", "expected"),
    [
        ("How many more oaks than elms?", "number", True),
        ("how many fewer oaks?", "number", True),
        ("How many more oaks than elms?", "span", False),
        ("How many lessons were there?", "number", False),
        ("In May, how many more oaks fell?", "number", False),
    ],
)
def test_subtraction_questions(question, answer_type, expected):
    assert is_subtraction(Item("q", "p", "", question, (("1",),), answer_type)) is expected


@pytest.mark.skipif(not DEV.exists(), reason="set DROP_DATA to the folder of DROP files")
def test_the_dev_split_is_read_whole():
    items = read_items(DEV)
    assert (len(items), sum(map(is_subtraction, items))) == (9536, 930)
