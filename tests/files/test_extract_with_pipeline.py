"""`spacy_drop.extract` and the commands that read documents, with the shipped pipeline."""

import openpyxl
import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from typer.testing import CliRunner

import spacy_drop
from spacy_drop.cli import app, asking, extracting

PASSAGE = "The depot shipped 412 pallets in June and 367 in July."
QUESTION = "How many more pallets did it ship in June than in July?"


@pytest.fixture
def report(tmp_path):
    with PdfPages(tmp_path / "report.pdf") as pdf:
        for text in ("This is the report of the northern depot.", PASSAGE):
            figure = Figure()
            figure.text(0.1, 0.8, text)
            pdf.savefig(figure)
    return tmp_path / "report.pdf"


@pytest.mark.slow
def test_a_frame_of_texts_and_files(nlp, report):
    documents = {"text": PASSAGE, "file": report, "absent": report.with_name("x.pdf"), "blank": ""}
    frame = spacy_drop.extract(nlp, documents, iter([QUESTION])).set_index("document")
    assert list(frame.index) == list(documents) and list(frame.answer[:2]) == ["45", "45"]
    assert frame.value.sum() == 90 and frame.page["file"] == 2
    assert "412" in frame.evidence["text"] and frame.context["text"] == PASSAGE
    assert "x.pdf" in frame.error["absent"] and frame.declined["blank"]
    assert list(spacy_drop.extract(nlp, {}, []).columns) == ["document", *frame.columns]


@pytest.mark.parametrize(
    ("documents", "questions"), [([PASSAGE], []), ({"a": None}, []), ({}, QUESTION), ({}, [7])]
)
@pytest.mark.slow
def test_wrong_arguments_are_refused(nlp, documents, questions):
    with pytest.raises(TypeError):
        spacy_drop.extract(nlp, documents, questions)


@pytest.mark.slow
def test_from_a_folder_of_pdfs_to_a_workbook(nlp, report, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for module in (asking, extracting):
        monkeypatch.setattr(module, "load", lambda model, gpu: nlp)
    (tmp_path / "questions.txt").write_text(QUESTION)
    (tmp_path / "torn.pdf").write_bytes(report.read_bytes()[:200])
    result = CliRunner().invoke(app, ["extract", ".", "out.xlsx", "--questions", "questions.txt"])
    assert result.exit_code == 3 and "1 answered, 0 declined, 1 failed" in result.output
    rows = list(openpyxl.load_workbook("out.xlsx").active.values)
    assert rows[1:] == [("report.pdf", 45), ("torn.pdf", "error")]
    assert "Answer: 45" in CliRunner().invoke(app, ["ask", QUESTION, "--file", "report.pdf"]).output
