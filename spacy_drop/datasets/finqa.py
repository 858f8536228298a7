"""FinQA (Chen et al. 2021): a page of an annual report, in lower case and split into tokens."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from .items import Item, Page, guess_type, text_of

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_MENDS = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # Escapes lost their backslashes, and look like years.
        (r" ?\b2019s\b", "'s"),
        (r"(?<=[a-z]s) 2019(?= (?:equity|compensation|deficit|meeting|accounts|investment))", "'"),
        (r"\b(?:201c|2018(?=[a-z]{2})|2018 2018)", '"'),
        (r" ?\b(?:201d|2019 2019(?= [a-z.,]))", '"'),
        (r"\b201[34](?=[a-z]{2})", "— "),
        (r"\b201[34](?= \( continued)", "—"),
        (r"(?<![\d$,.])\b2022(?= [a-z])(?<!in 2022)(?<!of 2022)(?<!, 2022)(?<!gh 2022)", "•"),
        (r"\b(?:00ae|2122|00a0|f0b7|25cf|fffd)\b|\\+n?", " "),
        (r"\b00a3 ?", "£"),
        (r"\b20ac ?", "€"),
        (r"\b00a5 ?", "¥"),
        # A figure is followed by its first spelling: `-32 ( 32 )`, `5% ( 5 % )`.
        (r"(?<=%) \( [-\d., ]*% \)", ""),
        (r"-([\d.]+) \( [\d.,]+ \)", r"-\1"),
        (rf"\b({_MONTH} \d\d?) ?((?:19|20)\d\d)\b", r"\1, \2"),
        # Lines of a header ran together.
        (r"(?<=[a-z\d]{2})(?<!\bin)(?=(?:dollars )?in (?:thousand|million)s\b)(?<!with)", " "),
        (r"(?<=[a-z]{3})(?=(?:thousand|million)s\Z)", " in "),
        (r"\$ -", "-$"),
        (r"(?<=[$(]) | (?=[,.;:)%?](?: |\Z))", ""),
        (r"(?: ?\.){2,}", "."),
        (r" {2,}", " "),
    )
)
_DASHES = ("2013", "2014")
_LOST_DASH = re.compile(r"(?:\$ ?)?201[34] ?%?(?: \( 201[34] % \))?")
_YEAR = re.compile(r"(?:19|20)\d\d")


def finqa_items(records: list[Any]) -> Iterator[Item]:
    for record in records:
        asked = record["qa"]
        page = Page(_prose(record["pre_text"]), _rows(record["table"]), _prose(record["post_text"]))
        answer = asked["exe_ans"]
        figure = isinstance(answer, int | float)
        gold = (f"{Decimal(str(answer)).normalize():f}" if figure else answer or "",)
        yield Item(
            id=record["id"],
            passage_id=record["id"].rpartition("-")[0] or record["id"],
            passage=page.text(),
            question=_mended(text_of(asked, "question")),
            answers=(gold,),
            answer_type=guess_type(gold),
            metric="finqa",
            scale="percent" if "%" in str(asked.get("answer", "")) else "",
            derivation=asked.get("program") or "",
            page=page,
        )


def _mended(text: str) -> str:
    for pattern, replacement in _MENDS:
        text = pattern.sub(replacement, text)
    return text.strip()


def _prose(sentences: Sequence[str]) -> tuple[str, ...]:
    """Capitals are put back where sentences start, so that they can be told apart again."""
    mended = (_mended(sentence) for sentence in sentences)
    return (" ".join(s[0].upper() + s[1:] for s in mended if any(map(str.isalnum, s))),)


def _rows(table: Sequence[Sequence[str]]) -> tuple[tuple[str, ...], ...]:
    def is_dash(row: int, column: int) -> bool:
        cell = table[row][column]
        if not (row and column and _LOST_DASH.fullmatch(cell)):
            return False
        lines = table[row][1:], [other[column] for other in table[1:] if column < len(other)]
        years = any(_YEAR.fullmatch(c) and c not in _DASHES for line in lines for c in line)
        return cell not in _DASHES or not years

    return tuple(
        tuple("—" if is_dash(r, c) else _mended(cell) for c, cell in enumerate(row))
        for r, row in enumerate(table)
    )
