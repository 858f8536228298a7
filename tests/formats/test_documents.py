import pypdfium2
import pytest

from spacy_drop.formats import read_file

QUARTERS = """
| Depot | 2024 | 2024 | 2025 | 2025 |
|---|---|---|---|---|
|  | H1 | H2 | H1 | H2 |
| North | 10 | 20 | 30 | 40 |
| South | 5 |  | 7 | 8 |
"""
CONTRACTS = """
| Supplier | Scope | Fee |
|---|---|---|
| Northgate | Upkeep of the cranes and of the rails on which they run, with parts | $4,200 |
| Tern Marine | Dredging | $18,000 |
| Oakline Security Services | Night patrols of the quay and the two bonded warehouses | $950 |

No dividend"""
STATEMENT = """
(in thousands)

|  | Year ended December 31, | Year ended December 31, |
|---|---|---|
|  | 2025 | 2024 |
| Revenue: |  |  |
| Freight | $12,450 | $9,960 |
| Storage¹ | 830 | 1,015 |
| Depreciation of cranes, vehicles and other equipment held under leases | (1,204) | (987) |
| Grants | — | 45 |
| Net income | $12,076 | $10,033 |

The board"""


@pytest.mark.parametrize("name", ["report.pdf", "report.docx", "report.html"])
def test_a_report_keeps_its_structure(fixtures, name):
    text = read_file(fixtures / name).text
    assert text.startswith("# Annual report\n\nHarbour Freight")
    assert "dredged.\n\nThe board" in text
    assert "\n\n## Depots\n\n- North opened in 2019.\n- South opened in 2021.\n\n" in text
    assert QUARTERS in text
    assert CONTRACTS in text
    assert text.split() == read_file(fixtures / "report.docx").text.split()


def test_only_a_pdf_has_pages(fixtures):
    pdf = read_file(fixtures / "report.pdf")
    offsets = [0, pdf.text.index("\f"), pdf.text.index("The contracts"), len(pdf.text)]
    assert [pdf.page_at(offset) for offset in offsets] == [1, 1, 2, 2]
    assert read_file(fixtures / "report.docx").page_at(0) is None


@pytest.mark.parametrize("name", ["unruled.pdf", "lined.pdf"])
def test_tables_without_boxes_are_found(fixtures, name):
    text = read_file(fixtures / name).text
    assert STATEMENT in text
    assert CONTRACTS in text


@pytest.mark.parametrize("name", ["ledger.pdf", "ledger-headed-once.pdf"])
def test_a_table_has_its_header_on_each_page(fixtures, name):
    text = read_file(fixtures / name).text
    assert [page.count("| Item | Units | Cost |\n|---|") for page in text.split("\f")] == [1, 1]
    rows = [line for line in text.splitlines() if line.startswith("| Part")]
    assert rows == [f"| Part {n} | {n * 3} | {n * 125:,}.50 |" for n in range(1, 71)]


def test_tables_one_above_the_other_keep_their_own_columns(fixtures):
    assert read_file(fixtures / "invoice.pdf").text == (
        "| Invoice date: | 4 March 2025 |\n|---|---|\n| Due date: | 3 April 2025 |\n\n"
        "| Qty | Description | Price | Amount |\n|---|---|---|---|\n"
        "| 2 | Rope, 30 m | $45.00 | $90.00 |\n|  |  | Total | $90.00 |"
    )


def test_columns_are_read_one_after_the_other(fixtures):
    text = read_file(fixtures / "columns.pdf").text
    assert "in any\nmonth since" in text
    assert "18 apprentices to\nreplace the drivers" in text
    assert "depot.\n\n| Port | 2025 | 2024 |\n|---|---|---|\n| Leith | 120 | 95 |\n" in text


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_turned_page_reads_the_same(fixtures, tmp_path, angle):
    pdf = pypdfium2.PdfDocument(fixtures / "lined.pdf")
    pdf[0].set_rotation(angle)
    pdf.save(tmp_path / "turned.pdf")
    assert read_file(tmp_path / "turned.pdf") == read_file(fixtures / "lined.pdf")


def test_a_web_page_gives_only_what_it_shows(read):
    html = """<title>Tab</title><script>let a = 1</script><p hidden>9</p>
    <table><tr><td><h2>Results</h2><p>It made <b>1,204</b><sup>2</sup>
       <a href="x_1.html">crates</a>.<ol start=3><li>One<li>Two</ol>
    <table><caption>In thousands</caption>
      <tr><th rowspan=2>Item<th>&nbsp;<th colspan=3>2025
      <tr><th><th colspan=3>Net
      <tr><td>Sales | fees<td><td>$<td>1,200<td>
      <tr><td>Other<br>costs<td><td colspan=2>(30<td>)
    </table></table>"""
    assert read("page.HTM", html) == (
        "## Results\n\nIt made 1,204² crates.\n\n3. One\n4. Two\n\nIn thousands\n\n"
        "| Item | 2025 |\n|---|---|\n| Item | Net |\n"
        "| Sales \\| fees | $1,200 |\n| Other costs | (30) |"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "text", ["The café’s tea is £3 – or €4.\nIt is 20°C.", "Fee: €5", "José 4"]
)
def test_text_reads_the_same_in_any_encoding(read, text, encoding):
    assert read("note.txt", text.replace("\n", "\r\n").encode(encoding)) == text


def test_other_windows_code_pages_are_read(read):
    text = "Выручка выросла на 5% в июне этого года."
    assert read("note.md", text.encode("cp1251")) == text
