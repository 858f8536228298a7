import pytest
import srsly

from spacy_drop.supervision.word_problems.steps import examples, question_of


@pytest.mark.parametrize(
    ("line", "question"),
    [
        ("Ida had 5 + 9 = <<5+9=14>>14 pens.", "How many pens did Ida have?"),
        ("So there are 5+9=<<5+9=14>>14 pens in the box", "How many pens are there in the box?"),
        ("The fare is 2*7=$<<2*7=14>>14.", "What is the fare?"),
        ("On Monday, he earns 2*7=$<<2*7=14>>14", "How much does he earn on Monday?"),
        ("Ida sold 2*7=<<2*7=14>>14 pens.", "Ida sold how many pens?"),
        ("It is 14 because 2*7=<<2*7=14>>14", None),
        ("2*7=<<2*7=14>>14", None),
    ],
)
def test_a_line_of_workings_becomes_a_question(line, question):
    assert question_of(line) == (question and (question, "14"))


def test_a_step_has_the_program_of_the_lines_that_it_uses(tmp_path):
    story = "Ida has 6 boxes of 9 pens. She gives away 11 pens and buys 8. How many has she now?"
    workings = [
        "Ida has 6*9=<<6*9=54>>54 pens at first.",
        "She keeps 54-11=<<54-11=43>>43 pens.",
        "She ends with 43+8=<<43+8=51>>51 pens.",
        "#### 51",
    ]
    rows = [{"question": story, "answer": "\n".join(workings)}]
    srsly.write_jsonl(tmp_path / "gsm8k_train.jsonl", rows)
    assert [example.groundings[0].program for example in examples(tmp_path)] == [
        "product(number, number)",
        "subtract(product(number, number), number)",
    ]
