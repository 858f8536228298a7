"""Digits that name something and measure nothing: Room 12, T-102, v2.10.3, 555-123-4567."""

import re
from collections.abc import Iterator

from spacy_drop.mentions import Extent
from spacy_drop.text.labels import find_labelled
from spacy_drop.text.nouns import counts_things, known_unit
from spacy_drop.text.spelled import CARDINALS
from spacy_drop.text.unit_table import CURRENCIES, SCALES, SHORT_SCALES

_STREET = (
    r"Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Boulevard|Blvd|Drive|Way|Place|Plaza|Square|Terrace|"
    r"Crescent|Close|Parkway|Gardens|Row|Quay"
)
_FROM_A_DIGIT = re.compile(
    r"(?=[0-9+(])(?<![\w$€£¥₹])(?<![0-9][.,])(?:"
    r"[0-9]+(?:\.[0-9]+){2,}+"  # a version, a clause or an IP address
    r"|\+[0-9]{1,3}(?:[ .-]?\(?[0-9]\)?){8,12}(?![0-9])"
    r"|(?:1[ -])?(?:\([0-9]{3}\) ?|[0-9]{3}-)[0-9]{3}-[0-9]{4}\b"
    r"|\(?0[0-9]{1,4}\)?[ -][0-9]{3,4}[ -]?[0-9]{3,4}\b"
    r"|[0-9]{3}-[0-9]{2}-[0-9]{4}\b|[0-9]{4}(?:-[0-9]{4}){3}\b|97[89]-[0-9-]{10,13}"
    r"|[0-9]{1,2}-[FKQ]\b|40[13]\([bk]\)"
    r"|(?<![0-9] )(?<!\.)0[0-9]{3,}+(?![.,][0-9])(?:-[0-9]+)*"
    rf"|(?P<house>[0-9]{{1,5}}[A-Za-z]?(?:[-–][0-9]{{1,5}})?)"
    rf"(?= (?:(?:[A-Z][a-z]*\.?|[0-9]+[a-z]{{2}}) ){{1,3}}(?:{_STREET})\b(?! [A-Z][a-z]))"
    r"|(?<=, [A-Z]{2} )(?P<zip>[0-9]{5}(?:-[0-9]{4})?)\b"
    r")"
)
_FROM_A_CAPITAL = re.compile(
    r"[A-Z](?<!\w.)(?:"
    r"(?P<code>[A-Z]{0,7}(?:[0-9][A-Z0-9]{0,7})?(?:-[A-Z]{1,8})?[-_][0-9]\w*+(?:[-./][A-Z0-9]\w*+)*+)"
    r"|[A-Z]?[0-9]+(?:\.[0-9]+){2,}+"
    r"|[A-Z]?[0-9][A-Z0-9]? [0-9][A-Z]{2}\b|[0-9][A-Z] [0-9][A-Z][0-9]\b"  # postcodes
    r"|[A-Z][0-9]{2}(?: [A-Z0-9]{4}){3,7}(?: [0-9]{1,3}\b)?"  # an IBAN
    r")"
)
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+|@[\w.-]+\.[a-z]+")
_HASH = re.compile(r"#[0-9]{3,}+(?:-[0-9]+)*|§§? ?[0-9][\w.()-]*+")
_CITATION = re.compile(r"\[(?![0-9]+,[0-9]{3}\])[0-9]{1,3}(?:[,–-] ?[0-9]{1,3}){0,9}\]")
_ITEM = re.compile(
    r"^(?:[#>*-]{1,6} )?\(?[0-9]{1,2}[.)](?= [^\s|])"
    r"|(?:^(?:[#>*-]{1,6} )?|(?=[0-9])(?<=[a-z]{4}\. ))(?P<clause>[0-9]{1,2}\.[0-9]{1,2})"
    r"(?:\.(?= )|(?= [\"(]?[A-Z][A-Za-z]| A ))",
    re.MULTILINE,
)
_ENUMERATOR = re.compile(r"\((?<![^\s].)([1-9])\)(?= [A-Za-z$£€])(?! (?:and|or) [A-Z])")
_SCALE = re.compile(rf" ?(?:{'|'.join([*SCALES, *SHORT_SCALES])})\b(?<! .)", re.IGNORECASE)
_RESTATED = tuple(f"{word} " for word in CARDINALS)
_WHEN = re.compile(r"\b(?:[Ii]n|[Ss]ince|[Bb]y|[Uu]ntil|[Tt]he) \Z")


def find_identifiers(text: str) -> Iterator[Extent]:
    """In no order, and some may overlap."""
    for match in _FROM_A_DIGIT.finditer(text):
        if not _is_quantity(text, match):
            yield Extent(*match.span())
    for match in _FROM_A_CAPITAL.finditer(text):
        if not (match["code"] and (match[0][:3] in CURRENCIES or _is_measure(text, match.end()))):
            yield Extent(*match.span())
    for match in _ITEM.finditer(text):
        if not (match["clause"] and _is_measure(text, match.end())):
            yield Extent(*match.span())
    for pattern in (_ADDRESS, _HASH, _CITATION):
        yield from (Extent(*match.span()) for match in pattern.finditer(text))
    yield from _enumerators(text)
    yield from find_labelled(text)


def _is_measure(text: str, end: int) -> bool:
    return bool(known_unit(text, end) or _SCALE.match(text, end))


def _is_quantity(text: str, match: re.Match[str]) -> bool:
    if match["house"]:
        # "In 2008 Wall Street fell"
        is_year = len(match[0]) == 4 and _WHEN.search(
            text, max(0, match.start() - 7), match.start()
        )
        return bool(is_year) or _is_measure(text, match.end())
    if match["zip"]:
        return counts_things(text, match.end())
    return match[0][0] == "+" and _is_measure(text, match.end())


def _enumerators(text: str) -> Iterator[Extent]:
    """The marks of a list in running text count up from (1)."""
    run: list[Extent] = []
    for match in _ENUMERATOR.finditer(text):
        if text[max(0, match.start() - 8) : match.start()].lower().endswith(_RESTATED):
            continue
        if match[1] == "1":
            run = [Extent(*match.span())]
        elif run and int(match[1]) == len(run) + 1:
            run.append(Extent(*match.span()))
            yield from run[-2:]
