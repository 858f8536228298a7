"""Write a PDF's lines as headings, lists and paragraphs. Lines stay wrapped as they were."""

from itertools import pairwise

from .geometry import BULLET, Line, pitch

_HEADING, _TITLE = 1.15, 1.45
"""Font sizes, against that of the body."""
_HEADING_WORDS = 16


def write_prose(lines: list[Line], body_size: float) -> str:
    # Wrapped lines show the spacing that a gap between paragraphs exceeds.
    wrapped = [pitch(a, b) for a, b in pairwise(lines) if b.text[:1].islower()]
    spacing = max(1.15, min(wrapped, default=1.25))
    paragraphs = [lines[:1]]
    for above, line in pairwise(lines):
        restyled = abs(line.size - above.size) > 0.1 * line.size and not line.text[:1].islower()
        listed = BULLET.match(line.text) and BULLET.match(paragraphs[-1][0].text)
        opens = BULLET.match(line.text) or (
            _is_bold(above) != _is_bold(line) and line.text[:1].isupper()
        )
        if not listed and (restyled or opens or pitch(above, line) > 1.2 * spacing):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return "\n\n".join(_paragraph(paragraph, body_size) for paragraph in paragraphs)


def _is_bold(line: Line) -> bool:
    return all(word.bold for word in line.words)


def _paragraph(lines: list[Line], body_size: float) -> str:
    text = " ".join(line.text for line in lines)
    if len(text.split()) <= _HEADING_WORDS and not text.endswith(".") and not BULLET.match(text):
        if lines[0].size >= _HEADING * body_size:
            return f"{'#' if lines[0].size >= _TITLE * body_size else '##'} {text}"
        if len(lines) == 1 and _is_bold(lines[0]):
            return f"### {text}"
    return "\n".join(
        f"- {line.text[1:].lstrip()}" if BULLET.match(line.text) else line.text for line in lines
    )
