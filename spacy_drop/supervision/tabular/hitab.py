"""Programs for HiTab's questions, from their formulas and the cells that their words name."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import Any

from ...datasets import read_json
from ...datasets.hitab import TABLES, hitab_page
from ...examples import TrainingExample, whole_problem
from ...mentions import Extent
from ...programs.forms import stated
from ...programs.values import Quantity
from ..search.agreement import agrees
from .figures import Figure, is_near, tables_of
from .naming import is_period, stems
from .pages import WrittenPage, cell_name, range_name, with_options

_CELL = re.compile(r"([A-Z])(\d+)")
_PERCENT = re.compile(r"per ?cent|%|proportion|share|\brate\b")
_CHANGE = re.compile(r"increas|chang|gr[eo]w|r[io]se|declin|decreas|drop|f[ae]ll|reduc")
_OPTION = r"(?!(?:was|were|is|are|did|do) )([^,?:;]+?)"
_OR = re.compile(rf"[,?:;](?!\d) ?(?! ){_OPTION},? or {_OPTION}\s*[?.]?$")
_POWERS = (0, 2, 3, 6, 9, -3, -6)
"""By which a result may differ from the gold, which has fractions and ignores scales."""


def examples(data: Path) -> Iterator[TrainingExample | None]:
    tables, rng = read_json(data / TABLES), Random(0)
    for record in read_json(data / "hitab_train.jsonl"):
        page = hitab_page(tables[record["table_id"]])
        yield hitab_example(record, WrittenPage.of(page, rng))


def hitab_example(record: Mapping[str, Any], page: WrittenPage) -> TrainingExample | None:
    question, answer = " ".join(record["question"].split()), record["answer"]
    try:
        nodes = [_parsed(formula) for formula in record["answer_formulas"]]
        programs = [_program(node, question.lower()) for node in nodes]
        if isinstance(answer[0], str) and record["aggregation"] != ["none"]:
            return _Choice(record, page, question).example(programs)
        program = programs[0] if len(programs) == 1 else f"[{' '.join(programs)}]"
        example = page.ask(question, program)
    except (SyntaxError, ValueError, IndexError):
        return None
    if example is None or len(answer) > 1:
        return example
    value = example.groundings[0].replay(example.problem).value
    if isinstance(answer[0], str):
        return example if agrees(value, answer) else None
    if not (value and isinstance(amount := stated(value), Quantity)):
        return None
    gold = abs(Decimal(str(answer[0])))
    return example if any(is_near(abs(amount.value), gold.scaleb(p)) for p in _POWERS) else None


def _parsed(formula: str) -> ast.expr:
    """A range becomes a tuple of its cells."""

    def cells(ends: re.Match[str]) -> str:
        columns = range(ord(ends[1]), ord(ends[3]) + 1)
        rows = range(int(ends[2]), int(ends[4]) + 1)
        return ",".join(f"{chr(column)}{row}" for row in rows for column in columns)

    formula = re.sub(r'^=|&"%"$', "", formula)
    return ast.parse(re.sub(f"{_CELL.pattern}:{_CELL.pattern}", cells, formula), mode="eval").body


def _program(node: ast.expr, question: str) -> str:
    match node:
        case ast.Name(id=name) if found := _CELL.fullmatch(name):
            return cell_name(int(found[2]) - 3, ord(found[1]) - ord("A"))
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return f"size({_program(operand, question)})"
        case ast.Call(func=ast.Name(id="SUM" | "AVERAGE" | "MAX" | "MIN" | "COUNTA" as name)):
            operation = {"AVERAGE": "mean", "COUNTA": "count"}.get(name, name.lower())
            return f"{operation}([{' '.join(_program(cell, question) for cell in node.args)}])"
        case ast.BinOp(left=left, op=op, right=right):
            return _binary(op, _program(left, question), _program(right, question), question)
    raise ValueError("the formula has no program")


def _binary(op: ast.operator, a: str, b: str, question: str) -> str:
    if isinstance(op, ast.Add):
        return f"sum([{a.removeprefix('sum([').removesuffix('])')} {b}])"
    if isinstance(op, ast.Sub):
        return f"change({b}, {a})" if _CHANGE.search(question) else f"difference({a}, {b})"
    if not isinstance(op, ast.Div):
        raise ValueError("the formula has no program")
    if a.startswith(f"change({b}, "):
        return f"percent_{a}"
    share = _PERCENT.search(question) and not re.search(r"times|multiple|ratio\b", question)
    return f"{'share' if share else 'ratio'}({a}, {b})"


@dataclass(frozen=True)
class _Choice:
    """The answer is a label. The formula says which, and not what figures were compared."""

    record: Mapping[str, Any]
    page: WrittenPage
    question: str

    def example(self, answers: Sequence[str]) -> TrainingExample | None:
        kind = self.record["aggregation"][-1]
        if len(answers) > 1 or not re.fullmatch("(pair-)?arg(max|min)", kind):
            return None
        row, column = map(int, re.findall(r"\d+", answers[0]))
        answer, rank = self._label(row, column), kind[-3:]
        found = list(self._rivals(answer, pair=kind.startswith("pair")))
        best = max if rank == "max" else min
        # Where the links leave several lines open, such as a number and its share, all must agree.
        if not found or any(best(r, key=lambda f: f.number.value) is not w for w, r, _ in found):
            return None
        winner, rivals, place = max(found, key=lambda way: way[0].number.unit == "%")
        original = whole_problem("", self.page.passage).document.original
        names = {figure: range_name(original(figure.number)) for figure in rivals}
        if len(rivals) == 2 and (offered := _OR.search(self.question)):
            options = Extent(*offered.span(1)), Extent(*offered.span(2))
            fits = [
                self._fit(offered[1], f, place) - self._fit(offered[2], f, place) for f in rivals
            ]
            if fits[0] * fits[1] < 0:
                a, b = (names[f] for f in (rivals if fits[0] > fits[1] else rivals[::-1]))
                program = f"{'larger' if rank == 'max' else 'smaller'}({a}, {b})"
                return self.page.ask(with_options(self.question, *options), program)
        holder = range_name(original(winner.labels[place]))
        program = f"relocate({rank}([{' '.join(names.values())}]), {holder})"
        return self.page.ask(self.question, program)

    def _label(self, row: int, column: int) -> str:
        return self.page.cells[row][column].of(self.page.passage)

    def _links(self) -> dict[str, str]:
        """The labels that the question names, each with its words for it."""
        sides = self.record["linked_cells"]["entity_link"]
        return {
            self._label(*ast.literal_eval(place)): words
            for side in ("top", "left")
            for words, cells in sides.get(side, {}).items()
            for place in cells
            if words != "[ANSWER]"
        }

    def _fit(self, option: str, figure: Figure, place: int) -> float:
        name = figure.names[place]
        a, b = stems(option), stems(f"{name} {self._links().get(name, '')}")
        return len(a & b) / max(len(a | b), 1)

    def _rivals(self, answer: str, pair: bool) -> Iterator[tuple[Figure, list[Figure], int]]:
        """Each line of figures that has every linked label, with the answer's own figure."""
        links = self._links()
        for table in tables_of(whole_problem("", self.page.passage)):
            for series in table.series:
                texts = {f: table.text(f.labels[series.place]) for f in series.members}
                winner = next((f for f, text in texts.items() if text == answer), None)
                if winner is None or is_period(answer) != series.timed:
                    continue
                named = [f for f, text in texts.items() if text in links or f is winner]
                rivals = named if pair and len(named) > 1 else list(series.members)
                own = {table.text(at) for at in (*winner.labels, *winner.cell.row_labels)}
                whole = len(rivals) == 2 if pair else not series.has_subtotal
                if whole and links.keys() <= own | set(texts.values()):
                    yield winner, rivals, series.place
