import csv
import gzip
import io
import json
import random
import tracemalloc

import pytest

from spacy_drop.files import Columns, read_rows

PASSAGE, QUESTION = "Café sales: 412, then 367.", "How many fewer?"


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        path = tmp_path / name
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return list(read_rows(path, **options))

    return read


@pytest.mark.parametrize(
    "layout",
    [
        'passage,question\n"{p}",{q}\n',
        "\ufeffPassage;QUESTION\r\n{p};{q}\r\n",
        "context\tquery\r{p}\t{q}",
        "Questions, by passage;;\n;;\n Text ;Question;\n\n{p};{q};\n;;\n",
        "sep=;\nquestion;passage\n{q};{p}\nquestion;passage\n",
        'passage, question\n"{p}", "{q}"\n',
        'text,passage,question\nother,"{p}",{q}\n',
        "_id;id;Question #;Question text;Passage\nx;y;1;{q};{p}\n",
    ],
)
def test_tables_as_spreadsheets_save_them(read, layout):
    (row,) = read("in.CSV", layout.format(p=PASSAGE, q=QUESTION))
    assert (row.passage, row.question, row.answers, row.error) == (PASSAGE, QUESTION, None, None)


def test_long_cells_and_line_numbers(read):
    long = "word " * 50_000
    rows = read("in.csv", f'title\npassage,question\n"a\nb",q\n\n{long},q\n')
    assert [(row.line, row.passage) for row in rows] == [(3, "a\nb"), (6, long)]


def test_unnamed_and_repeated_columns_are_kept(read):
    (row,) = read("in.csv", ",passage,question,note,note\n0,p,q,a,b\n")
    assert list(row.fields.values()) == ["0", "p", "q", "a", "b"]


def test_named_columns(read):
    columns = Columns(passage="body", question="Ask me", answer="truth")
    (row,) = read("in.csv", "text,Body,ask_me,truth\nt,p,q,Ann | Bo\n", columns=columns)
    assert (row.passage, row.question, row.answers) == ("p", "q", (("Ann", "Bo"),))


def test_a_bad_table_row_spoils_no_other(read):
    rows = read("in.csv", 'passage,question\n"open,q\na,q\nb,c,q\nshort\n"d",q\n"end,q\ne,q\n')
    assert [row.line for row in rows if row.error] == [2, 4, 5, 7]
    assert [row.passage for row in rows if not row.error] == ["a", "d", "e"]
    assert rows[0].fields["unparsed"] == '"open,q'


def test_tsv_without_quoting(read):
    (row,) = read("in.tsv", 'passage\tquestion\n"Big" Joe ran.\tWho?\n')
    assert row.passage == '"Big" Joe ran.'


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize(
    "header", ["passage question", "question passage", "id passage question x"]
)
@pytest.mark.parametrize(("question", "between"), [("Who?", 0), ("how wide", 0), ("width", 2)])
def test_stray_quotes_do_not_join_rows(read, delimiter, header, question, between):
    passages = ['"Big news', *["More news"] * between, 'It is 12"']
    rows = [{"id": "1", "passage": text, "question": question, "x": ""} for text in passages]
    lines = [header.split(), *([row[name] for name in header.split()] for row in rows)]
    first, *others = read("in.csv", "\n".join(map(delimiter.join, lines)))
    assert first.line == 2 and f"line {len(lines)}" in first.error
    assert [row.passage for row in others] == passages[1:]


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_real_cells_of_several_lines_are_not_suspected(read, delimiter):
    pieces = [
        "Sales were 1,200 in May.",
        "Well, what then?",
        "When it rained, we left; it cleared.",
    ]
    pieces += ['He said "12".', "", "Item,2024\nRent,12", "Item\t2024\nRent\t12", "a;b\nc;d"]
    rng = random.Random(0)
    for header in (["passage", "question"], ["question", "passage"]):
        passages = ["\n".join(["Notes", *rng.choices(pieces, k=3)]) for _ in range(200)]
        passages += [f"{first}\n{last}" for first in pieces[:3] for last in pieces[:4]]
        writer = csv.DictWriter(table := io.StringIO(), header, delimiter=delimiter)
        writer.writeheader()
        writer.writerows({"passage": passage, "question": "Why?"} for passage in passages)
        assert [row.passage for row in read("in.csv", table.getvalue())] == passages


@pytest.mark.parametrize(
    "value", ["[" * n + "]" * n for n in (100, 500, 50_000)] + ["1e" + "9" * 30], ids=len
)
def test_a_value_past_the_limits_spoils_one_row(read, value):
    line = '{"passage": "p", "question": "q", "x": %s}\n'
    bad, good = read("in.jsonl", line % value + line % ("[" * 99 + "]" * 99))
    assert "not valid JSON" in bad.error and not good.error


@pytest.mark.parametrize(
    ("name", "megabytes", "cause"),
    [("in.csv.gz", 600, "expands"), ("in.json.gz", 600, "expands"), ("in.jsonl.gz", 90, "Line 1")],
)
@pytest.mark.slow
def test_a_small_gzip_of_a_huge_cell_is_refused_in_little_memory(read, name, megabytes, cause):
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=cause):
            read(name, gzip.compress(b"a" * 1_000_000) * megabytes)
        assert tracemalloc.get_traced_memory()[1] < 40_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.slow
def test_a_huge_cell_of_many_lines_is_refused_and_an_open_quote_is_not(read):
    with pytest.raises(ValueError, match="cell on line 2 has more than"):
        read("in.csv", 'passage,question\n"' + ("word " * 200 + "\n") * 11_000 + '",q\n')
    rows = read("in.csv", 'passage,question\n"' + ("word " * 200 + ",q\n") * 11_000)
    assert len(rows) == 11_000 and [row.line for row in rows if row.error] == [2]


def test_a_bad_json_line_spoils_no_other(read):
    lines = ["{oops", "[1]", '{"passage": 5, "question": "q"}', '{"passage": "p"}', ""]
    rows = read("in.jsonl", "\n".join([*lines, '{"Context": "a\u2028b", "question": "q"}']))
    assert [row.line for row in rows if row.error] == [1, 2, 3, 4]
    assert (rows[-1].line, rows[-1].passage) == (6, "a\u2028b")


@pytest.mark.parametrize(
    ("given", "answers"),
    [
        ({"answer": 0}, (("0",),)),
        ({"answer": 450.0}, (("450",),)),
        ({"answer": " "}, None),
        ({"answer": {"spans": 3}}, None),
        ({"answer": ["Ann", "Bo"]}, (("Ann", "Bo"),)),
        ({"answers": ["2", "two"]}, (("2",), ("two",))),
        ({"answers": {"text": ["2"], "answer_start": [0]}}, (("2",),)),
        ({"answers": []}, ()),
    ],
)
def test_gold_answers(read, given, answers):
    (row,) = read("in.jsonl", {"passage": "p", "question": "q", **given})
    assert (row.answers, row.error) == (answers, None)


def test_drop(read):
    gold = {"answer": {"number": "2"}, "validated_answers": [{"spans": ["two"]}]}
    pairs = [{"question": "q", "query_id": "a", **gold}, {"question": "q", "query_id": "b"}, 7]
    rows = read("in.json", {"p1": {"passage": "p", "qa_pairs": pairs, "wiki_url": "u"}})
    assert [(row.id, row.answers) for row in rows[:2]] == [("a", (("2",), ("two",))), ("b", None)]
    assert (rows[0].fields["passage_id"], rows[0].fields["wiki_url"]) == ("p1", "u")
    assert rows[2].error and rows[2].place == "question 3"


def test_gzipped_squad(read):
    given = [{"answers": [{"text": "p"}]}, {"answers": []}, {}]
    qas = [{"id": n, "question": "q", **gold} for n, gold in enumerate(given)]
    data = {"data": [{"title": "T", "paragraphs": [{"context": "p", "qas": qas}]}]}
    rows = read("in.json.gz", gzip.compress(json.dumps(data).encode()))
    assert [(row.id, row.answers) for row in rows] == [("0", (("p",),)), ("1", ()), ("2", None)]


def test_another_encoding_must_be_named(read):
    content = f"passage;question\n{PASSAGE};q\n".encode("cp1252")
    with pytest.raises(ValueError, match="--encoding"):
        read("in.csv", content)
    with pytest.raises(ValueError, match="no encoding"):
        read("in.csv", content, encoding="nonesuch")
    assert read("in.csv", content, encoding="cp1252")[0].passage == PASSAGE


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("in.csv", "body,question\np,q\n", "--passage-column"),
        ("in.csv", "passage,question,Question\np,q,r\n", "Rename one"),
        ("in.json", "{}\n{}\n", "--input-format jsonl"),
        ("in.json", "3", "Expected DROP"),
        ("in.ods", "", "--input-format"),
        ("in.xlsx", "text", "not an Excel workbook"),
        ("in.json", "[" * 500 + "]" * 500, "nested more than 100"),
        ("in.csv.gz", "not gzip", "Cannot read"),
    ],
)
def test_an_unreadable_file_says_what_to_change(read, name, content, message):
    with pytest.raises(ValueError, match=message):
        read(name, content)
