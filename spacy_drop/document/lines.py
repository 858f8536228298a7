"""A text's lines, and what the start or the end of a line says about it."""

import re
from dataclasses import dataclass

from spacy_drop.text.clean import clean
from spacy_drop.text.units import SCALES, unit_at
from spacy_drop.text.words import STOP_WORDS, word_set

_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]+")
RULE = re.compile(r"(?=.*?(?:[-=_*~─━═—]{3}|\| ?:?--?:? ?\||\* \* \*))[-=_*~—+|:\s\u2500-\u257f]+")
HASHES = re.compile(r"(#{1,6})[ \t]+(?=\S)")
BULLET = re.compile(r"(?:[-*+–—][ \t]|[•◦▪▫●○■□‣⁃·►▶➢✓✔\uf0b7\uf0a7])\s*(?:\[[ xX]\] )?(?=\S)")
_CLAUSE = re.compile(
    r"(?:(?:Section|Article|Clause|§) ?)?(?P<dotted>\d{1,2}(?:\.\d{1,2}){1,4})\.?(?=\s+[A-Z\"“(])"
    r"|(?:(?:Section|Article|Clause|ARTICLE|SECTION|§) ?)(?:\d{1,3}|[IVX]{1,5})[.:]?(?=\s+[A-Z–—-])"
    r"|(?:\d{1,3}[.)]|[(\[](?:\d{1,2}|[a-zA-Z]|[ivx]{2,5})[)\]]|(?:[a-z]|[ivx]{2,5})\)"
    r"|(?:[a-h]|[ivx]{1,5}|[IVX]{2,5})\.(?=\s+[A-Z]))(?=\s+\S)"
)
MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
STAMP = re.compile(
    r"\[?(?:\d{1,2}:\d\d|\d{4}[-/]\d\d[-/]\d\d|\d{1,2}[/.]\d{1,2}[/.]\d{2,4}\b|\d{1,2} ?[ap]m\b"
    rf"|{MONTH} +\d{{1,2}} \d\d:\d\d"
    rf"|(?:\d{{4}}|\d{{1,2}} {MONTH}(?: \d{{4}})?|{MONTH}(?: \d{{1,2}},)? \d{{1,4}}) ?[:–—-] )"
)
"""The time or date that opens a line of a log, a schedule or a timeline."""
CAPTION = re.compile(
    r"(?:Table|Figure|Exhibit|Schedule|Note|Appendix|Annex) [A-Z]?\d+(?:\.\d+)?"
    r"(?:[.:]| [A-Z–—-]|\Z)"
)
SOURCE = re.compile(
    r"[-=\[ ]*(?:(?:[a-z]+ )?(?i:chunk|source|result|document|doc|passage|excerpt|snippet)"
    r"(?: #?(?:\d+|[A-Z])(?= ?[-–—:(\[\]/|=]|\Z| of \d)| \w+=)|"
    r"\d+\] (?:(?i:source|title|doc|file):|[\w.-]+/\w|[\w-]+\.[a-z]{2,4}\b))"
)
"""The line that a retriever puts above each text that it has found."""
FIELD = re.compile(r"(?P<name>\w(?:[^:.!?|]|\.(?! [A-Z])){0,60}?) ?:\s+(?=\S)")
_FINISHED = re.compile(r"[.!?…](?:[\"'”’)\]]|\[\d{1,3}\])*\Z")
_MOST_NAME_WORDS = 7
_NEVER_LAST = STOP_WORDS - word_set("""
    again ago all also below above down each here it me more much no now off once only out over so
    them there too up us yet you respectively inside outside both other
""")
VERB = re.compile(
    r"\b(?:is|are|was|were|has|have|had|will|shall|must|would|can|did|does|rose|fell|grew)\b"
)


@dataclass(slots=True)
class Line:
    """A line that is not blank, without the white space at its ends."""

    start: int
    end: int
    text: str
    indent: int
    spaced: bool
    """Whether a blank line is above it."""
    lost: int = 0
    """The characters of markup that it had when it was wrapped."""


def split_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    previous = 0
    for match in _LINE.finditer(text):
        if is_visible(stripped := match[0].strip()):
            indent = len(match[0]) - len(match[0].lstrip())
            start = match.start() + indent
            gap = text[previous : match.start()].replace("\r\n", "\n")
            # A spreadsheet's empty row is pasted as a line of tabs.
            spaced = not lines or (len(gap) > 1 and not ("\t" in gap and "\t" in match[0]))
            lines.append(Line(start, start + len(stripped), stripped, indent, spaced))
            previous = match.end()
    return lines


def is_visible(text: str) -> bool:
    """Whether cleaning leaves anything of it."""
    first = text[:1]
    return ("!" <= first <= "~" and first != "&") or bool(clean(text).text)


def clause_number(text: str) -> re.Match[str] | None:
    """The "2.1", "3." or "(a)" that opens a line, but not the amount of "2.5 GB"."""
    match = _CLAUSE.match(text)
    if match and match["dotted"] and match.start("dotted") == 0:
        word = text[match.end() : match.end() + 12].split()
        unit = unit_at(text, match.end() + 1)
        if word and (word[0].lower() in SCALES or (unit and not word[0].istitle())):
            return None
    return match


def marker_style(number: str) -> str:
    """What a clause number shares with its siblings: "(a)" for "(c)", and "1.1" for "4.2"."""
    return re.sub(r"\b[a-z]\b", "a", re.sub(r"\b[ivxIVX]+\b", "I", re.sub(r"\d+", "1", number)))


def field_name(text: str) -> re.Match[str] | None:
    """The name that opens a "name: value" line."""
    match = FIELD.match(text)
    if match is None:
        return None
    name = match["name"]
    is_name = len(name.split()) <= _MOST_NAME_WORDS and name.count("(") == name.count(")")
    return match if is_name and not VERB.search(name) else None


def is_finished(text: str) -> bool:
    """Whether it ends as a sentence does."""
    return _FINISHED.search(text[-12:]) is not None


def is_dangling(text: str) -> bool:
    """Whether it ends where no sentence or title could."""
    word = text[-16:].rpartition(" ")[2].lstrip("(")
    return word in _NEVER_LAST or text[-1] in ",(&$€£—–/"
