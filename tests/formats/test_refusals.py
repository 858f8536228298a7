import io
import subprocess
import sys
import zipfile
import zlib

import openpyxl
import pypdfium2
import pytest

from spacy_drop.formats import SUFFIXES, read_file


def with_part(path, name, change):
    """A copy of a zip file in which one part is changed."""
    copy = io.BytesIO()
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return copy.getvalue()


@pytest.mark.parametrize(("name", "cause"), [("scan.pdf", "scanned"), ("locked.pdf", "encrypted")])
def test_the_error_names_the_file_and_the_cause(fixtures, name, cause):
    with pytest.raises(ValueError, match=f"{name}.*{cause}"):
        read_file(fixtures / name)


@pytest.mark.parametrize("suffix", sorted(SUFFIXES))
def test_an_empty_file(read, suffix):
    with pytest.raises(ValueError, match="empty"):
        read(f"a{suffix}", "")


@pytest.mark.parametrize("name", ["report.pdf", "report.docx", "sales.xlsx", "sales.xls"])
def test_half_a_file(read, fixtures, name):
    data = (fixtures / name).read_bytes()
    with pytest.raises(ValueError, match="broken"):
        read(name, data[: len(data) // 2])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.pptx", "text", "Save it as one of"),
        ("a.html", "<p> </p>", "empty"),
        ("a.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
        ("a.csv", 'Item,Fee\n"Tea,3\nCake,4\n', "quotes"),
        ("a.html", "<table><tr><td rowspan=9999 colspan=9999>1", "too large"),
    ],
)
def test_other_faults(read, name, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(name, content)


def test_a_formula_that_was_never_computed(tmp_path):
    book = openpyxl.Workbook()
    book.active.append([1, 2, "=A1+B1"])
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(ValueError, match="C1 has no saved value"):
        read_file(tmp_path / "a.xlsx")


def test_a_zip_bomb(read, fixtures):
    bomb = with_part(fixtures / "report.docx", "word/document.xml", lambda x: x + b" " * 31_000_000)
    with pytest.raises(ValueError, match="too large"):
        read("a.docx", bomb)


def test_a_million_empty_rows(read, fixtures):
    rows = b"".join(b'<row r="%d"/>' % n for n in range(9, 1_000_000)) + b"</sheetData>"
    part = "xl/worksheets/sheet1.xml"
    data = with_part(fixtures / "sales.xlsx", part, lambda x: x.replace(b"</sheetData>", rows))
    with pytest.raises(ValueError, match="100,000 rows"):
        read("a.xlsx", data)


def test_a_page_that_expands_hugely(read):
    stream = zlib.compress(b" " * 11_000_000)
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R>>",
        b"<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(stream), stream),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    with pytest.raises(ValueError, match="too large"):
        read("a.pdf", b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R>>\n%%EOF")


@pytest.mark.parametrize(("pages", "cause"), [(1, "empty"), (1001, "1,000 pages")])
def test_blank_pages(tmp_path, pages, cause):
    pdf = pypdfium2.PdfDocument.new()
    for _ in range(pages):
        pdf.new_page(99, 99)
    pdf.save(tmp_path / "a.pdf")
    with pytest.raises(ValueError, match=cause):
        read_file(tmp_path / "a.pdf")


def test_a_missing_library_names_the_extra(fixtures):
    code = (
        "import sys; sys.modules['pdfplumber'] = None\n"
        "from spacy_drop.formats import read_file; read_file(sys.argv[1])"
    )
    command = [sys.executable, "-c", code, fixtures / "report.pdf"]
    result = subprocess.run(command, capture_output=True, text=True, cwd=fixtures.parents[2])
    assert "en_drop_reasoner[documents]" in result.stderr
