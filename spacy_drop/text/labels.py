"""Numbers that the word before them makes a name: "Invoice 2019", "clauses 4.1 and 4.2"."""

import re
from collections.abc import Iterator

from spacy_drop.mentions import Extent
from spacy_drop.text.nouns import counted_noun, counts_things, known_unit
from spacy_drop.text.unit_table import SCALES
from spacy_drop.text.words import STOP_WORDS, is_plural, word_set

_ALWAYS = word_set("""
    po ref reference id version ver zip postcode ext pin sku isbn iban serial sn vin tel fax
""")
"""Even after a colon, which elsewhere brings an amount, as in "Flight: 450"."""
_PHONES = word_set("phone telephone mobile cell call dial text tel fax")
_PLACES = word_set("""
    room suite apartment apt flat unit building gate platform terminal aisle bay seat desk locker
""")
_BEFORE_PLACES = word_set("meeting conference hotel departure loading use book visit take see")
_LABELS = (
    _ALWAYS
    | _PLACES
    | word_set("""
    invoice order receipt ticket voucher cheque claim case policy contract account acct permit
    flight route bus highway interstate part item model lot batch build release firmware code error
    clause section subsection paragraph para article chapter schedule exhibit appendix annex
    rule regulation directive resolution form note table figure fig page pp box extension iso
""")
)
_ALSO_VERBS = word_set("""
    order invoice claim contract permit route bus model batch build release code schedule exhibit
    rule form note table figure box seat part account flat building policy case unit lot extension
    error ticket desk item reference pin
""")
"""In lower case these are as often verbs, or stand before an amount."""
_NUMBERED = (
    _LABELS
    | _PHONES
    | word_set("""
    customer employee member registration tracking licence license patent passport booking
    confirmation vat tax company badge docket file job shipment purchase card routing sort postal
""")
)
"""With "no.", "number" or "#"."""
_COMMANDS = word_set("order invoice claim build release schedule seat note permit contract")
_POINTS = word_set("see in on of for under from at")
_PROSE = word_set("a an the per each every one its his her their our")

_ID = r"[0-9]\w*+(?:[-./][0-9A-Z]\w*+|\(\w{1,4}\))*+"
_TOKEN = re.compile(r"[0-9](?<=[ #.:].)(?<![0-9][.:].)\w*+(?:[-./][0-9A-Z]\w*+|\(\w{1,4}\))*+")
_LISTED = re.compile(rf"(?:,? (?:and|or|to|through|&) |, |–)({_ID})")
_GROUPS = re.compile(r"(?: [0-9]{2,6}\b(?![.,][0-9]))*+")
_AMOUNT_AFTER = re.compile(rf",[0-9]{{3}}| ?(?:{'|'.join(SCALES)})\b", re.IGNORECASE)
_AMOUNT = re.compile(r"[0-9.]+(?:st|nd|rd|th|[kKmM]|bn|[a-z]{2,}|x|s)")
_MARKERS = word_set("no nos number numbers num nr id ref code")
_PHONE_DIGITS = 7
_REACH = 48


def find_labelled(text: str) -> Iterator[Extent]:
    """Labelled numbers in order, with the others of their list."""
    floor = 0
    for token in _TOKEN.finditer(text):
        if token.start() >= floor and (end := _labelled_end(text, token)):
            floor = end
            yield Extent(token.start(), end)


def _labelled_end(text: str, token: re.Match[str]) -> int | None:
    start, end = token.span()
    before = text[max(0, start - _REACH) : start].rpartition("\n")[2]
    words = ["", "", "", *before.replace("#", " no ").split()]
    if words[-1] in ("is", "was"):
        if words[-2].lower() not in _MARKERS | {"version", "postcode"}:
            return None
        words.pop()
    *_, earlier, written = words
    label = written.lstrip('("*').rstrip(".:*").lower()
    named = earlier.strip("(.*").lower()
    if (label in _MARKERS and named in _NUMBERED) or label in _PHONES:
        groups = _GROUPS.match(text, end)
        whole = groups.end() if groups else end
        if sum(map(str.isdigit, text[start:whole])) >= _PHONE_DIGITS:
            return None if counts_things(text, whole) else whole
        if label in _PHONES:
            return None
        return None if _is_amount(text, token) else end if counts_things(text, whole) else whole
    is_several = label not in _LABELS and label.removesuffix("s") in _LABELS
    if not (label in _LABELS or is_several) or _is_amount(text, token):
        return None
    if is_several:
        listed = _list_end(text, end)
        is_plain = written[-1] == "s" and listed > end and not counts_things(text, listed)
        is_noun = written[0].isupper() or label[:-1] not in _ALSO_VERBS
        return listed if is_plain and is_noun and not earlier[-1:].isdigit() else None
    return end if _names(text, token, earlier, written, label) else None


def _names(text: str, token: re.Match[str], earlier: str, written: str, label: str) -> bool:
    is_code = not token[0].replace(".", "", 1).isdigit()
    if written[-1] == "." and label not in (
        "fig",
        "para",
        "ref",
        "ver",
        "ext",
        "apt",
        "acct",
        "pp",
    ):
        return False
    if label in _PLACES and _is_named(text, token.start(), earlier):
        return False
    if ":" in written:
        return label in _ALWAYS or (is_code and token[0][-1].isdigit() and len(token[0]) > 6)
    if not written.islower():
        opens = not earlier or earlier[-1] in ".!?:-*•"
        # "Order 500 units" is a command, and "Order 5582 ships today" is not.
        is_verb = opens and label in _COMMANDS and len(token[0]) < 4 and not is_code
        return not (is_verb and is_plural(counted_noun(text, token.end()) or ""))
    # A reader's "page 187" is how many pages were read.
    if written == "page" or earlier.lower() in _PROSE or counts_things(text, token.end()):
        return False
    if label not in _ALSO_VERBS or label in _ALWAYS:
        return True
    is_long = len(token[0]) > 3 and "." not in token[0] and earlier != "to"
    return not is_plural(counted_noun(text, token.end()) or "") and (is_long or earlier in _POINTS)


def _is_named(text: str, start: int, earlier: str) -> bool:
    """A place that has a name needs no number: "the Garden Room 80", "Tampa Bay 24"."""
    word = earlier.lower()
    if not word.isalpha() or word in STOP_WORDS or word in _BEFORE_PLACES:
        return False
    return earlier.istitle() or f"the {word} " in text[max(0, start - _REACH) : start].lower()


def _is_amount(text: str, token: re.Match[str]) -> bool:
    measured = known_unit(text, token.end()) or _AMOUNT_AFTER.match(text, token.end())
    return bool(measured or _AMOUNT.fullmatch(token[0]))


def _list_end(text: str, end: int) -> int:
    while (item := _LISTED.match(text, end)) and not _AMOUNT_AFTER.match(text, item.end()):
        end = item.end()
    return end
