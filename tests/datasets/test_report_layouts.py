import json

import pytest

from spacy_drop.datasets import read_items


def read(tmp_path, data, name="data.json"):
    path = tmp_path / name
    lines = "\n".join(map(json.dumps, data)) if name.endswith(".jsonl") else json.dumps(data)
    path.write_text(lines)
    return read_items(path)


def finqa(tmp_path, text="sales rose .", table=(("", "2019"), ("sales", "5"))):
    qa = {"question": "what was it ?", "program": "", "exe_ans": 1e-05, "answer": "0%"}
    record = {"id": "A/page_1.pdf-2", "pre_text": [text], "post_text": ["."], "table": table}
    return read(tmp_path, [record | {"qa": qa}])[0]


def test_tatqa_is_a_markdown_table_and_then_its_paragraphs_in_order(tmp_path):
    asked = {"uid": "q", "question": "Wages?", "answer": 2.5, "answer_type": "arithmetic"}
    record = {
        "table": {"uid": "t", "table": [["", "2024"], ["Wages", "290"]]},
        "paragraphs": [{"order": 2, "text": "Second."}, {"order": 1, "text": "First."}],
        "questions": [asked | {"scale": "thousand"}],
    }
    (item,) = read(tmp_path, [record])
    assert item.passage == "|  | 2024 |\n|---|---|\n| Wages | 290 |\n\nFirst.\n\nSecond."
    assert (item.answers, item.scale, item.metric) == ((("2.5",),), "thousand", "tatqa")


def test_finqa_has_its_executed_answer_and_its_page(tmp_path):
    item = finqa(tmp_path)
    assert (item.answers, item.passage_id) == ((("0.00001",),), "A/page_1.pdf")
    assert (item.question, item.metric) == ("what was it?", "finqa")


@pytest.mark.parametrize(
    ("given", "mended"),
    [
        ("the mill 2019s output rose 4% ( 4 % ) in 2019 .", "The mill's output rose 4% in 2019."),
        ("a loss of $ -32 ( 32 ) , as of may 312014 .", "A loss of -$32, as of may 31, 2014."),
        ("the 201cnorth yard 201d closed in 2013 .", 'The "north yard" closed in 2013.'),
        ("leases 2014the mill rents a barn .", "Leases — the mill rents a barn."),
    ],
)
def test_finqa_text_is_mended(tmp_path, given, mended):
    assert finqa(tmp_path, given).page.before == (mended,)


def test_a_lost_dash_in_a_table_is_told_from_a_year(tmp_path):
    table = [["", "2014", "due"], ["barn", "2014", "built"], ["mill", "7", "2016"]]
    table += [["shed", "$ 2013", "2014"]]
    rows = finqa(tmp_path, table=table).page.rows
    assert [row[1] for row in rows] == ["2014", "—", "7", "—"]
    assert rows[3][2] == "2014"


@pytest.mark.parametrize(
    ("problem", "passage", "question"),
    [
        (
            "Ann has 600 pens. She doubles them. How many?",
            "Ann has 600 pens. She doubles them.",
            "How many?",
        ),
        (
            "If Ann doubles 600 pens, how many has she?",
            "If Ann doubles 600 pens,",
            "how many has she?",
        ),
    ],
)
def test_a_word_problem_ends_with_its_question(tmp_path, problem, passage, question):
    record = {"question": problem, "answer": "She has <<600*2=1200>>1200.\n#### 1,200"}
    (item,) = read(tmp_path, [record], "problems.jsonl")
    assert (item.passage, item.question) == (passage, question)
    assert (item.answers, item.tag) == ((("1200",),), "steps: 1")


def test_rows_with_no_passage_are_not_taken_for_word_problems(tmp_path):
    with pytest.raises(ValueError, match="lacks the field 'passage'"):
        read(tmp_path, [{"question": "How many?", "answer": "4"}], "rows.jsonl")
