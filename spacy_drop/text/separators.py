"""Decimal commas, and dots or apostrophes between thousands: 1.234,56, 3,5% and 1'250."""

import re
from collections import Counter

from spacy_drop.text.nouns import counts_things, known_unit
from spacy_drop.text.unit_table import MONEY_SIGN, SCALES

_NUMBER = re.compile(
    r"[0-9](?<![\d.,'/:][0-9])"
    r"(?:[0-9]{0,2}(?: [0-9]{3}){1,4},[0-9]{1,2}(?![0-9]|[.,][0-9])|[0-9]*+(?:[.,'][0-9]++)++)"
)
_LEAD = r"[1-9][0-9]{0,2}"
_SHAPE = re.compile(
    rf"(?P<swiss>{_LEAD}(?:'[0-9]{{3}})+(?:[.,][0-9]+)?)"
    rf"|(?P<either>{_LEAD}[.,][0-9]{{3}})"
    rf"|(?P<comma>{_LEAD}(?:[. ][0-9]{{3}})+(?:,[0-9]+)?|0,[0-9]+)"
    r"|(?P<likely>[0-9]+,[0-9]{1,2})"
    rf"|(?P<point>{_LEAD}(?:,[0-9]{{3}})+(?:\.[0-9]+)?|[0-9]+\.[0-9]+)"
)
_MONEY_BEFORE = re.compile(rf"(?:{MONEY_SIGN}) ?\(?-?\Z")
_SCALE_AFTER = re.compile(rf" ?(?:{'|'.join(SCALES)}|bn|mn|mio|mrd|m)\b", re.IGNORECASE)
_CELL_BEFORE, _CELL_AFTER = re.compile(r"\| \(?[-−+]?\Z"), re.compile(r"\)?(?: \||\n|\Z)")
_SWAPPED = str.maketrans("., ", ",.,")
_REACH = 6


def standardise_separators(text: str) -> str:
    """The text, at the same offsets, with commas between thousands and points before decimals.

    A number that reads only one way is read so. Those numbers settle how 1.234 and 1,234 are read.
    """
    shapes = [(match, _shape(text, match)) for match in _NUMBER.finditer(text)]
    votes = Counter(shape for _, shape in shapes)
    shown = votes["comma"] + (0 if votes["point"] else votes["round"])
    # Three decimals are rare, so 1,234 weighs for a decimal point, and 1.234 against one.
    lean = sum(1 if "." in match[0] else -1 for match, shape in shapes if shape == "either")
    groups_by_comma = any(shape == "point" and "," in match[0] for match, shape in shapes)
    has_commas = min(shown, shown + lean) > votes["point"] and not groups_by_comma
    pieces, end = [], 0
    for match, shape in shapes:
        if shape == "swiss":
            written = match[0].replace(",", ".").replace("'", ",")
        elif shape == "comma" or (has_commas and shape in ("either", "likely", "round")):
            written = match[0].translate(_SWAPPED)
        else:
            continue
        pieces += [text[end : match.start()], written]
        end = match.end()
    return "".join([*pieces, text[end:]])


def _shape(text: str, match: re.Match[str]) -> str | None:
    """The decimal mark that the number shows, or the way in which it leaves that open."""
    found, (start, end) = _SHAPE.fullmatch(match[0]), match.span()
    shape = found.lastgroup if found else None
    reach = max(0, start - _REACH)
    if shape == "likely":
        in_cell = _CELL_BEFORE.search(text, reach, start) and _CELL_AFTER.match(text, end)
        measured = known_unit(text, end) or _SCALE_AFTER.match(text, end)
        return "comma" if in_cell or measured or _MONEY_BEFORE.search(text, reach, start) else shape
    if shape == "either":
        if "." in match[0] and _SCALE_AFTER.match(text, end):
            return None
        # Things come whole, so "1,200 staff" and "246.000 residents" are thousands.
        if counts_things(text, end) and not known_unit(text, end):
            return "point" if "," in match[0] else "round" if match[0][-2:] == "00" else shape
    if shape == "point" and text[start - 1 : start] in ("", "\n") and "," not in match[0]:
        return None  # a clause's number
    if shape == "comma" and match[0].count(".") == 3 and "," not in match[0]:
        return (
            None if max(map(int, match[0].replace(" ", ".").split("."))) < 256 else shape
        )  # an IP
    return shape
