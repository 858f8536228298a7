"""Puts the cards and their styles together, as a fragment or a whole document."""

from collections.abc import Sequence
from importlib.resources import files

from spacy.tokens import Doc

from .card import card

# Notebooks would otherwise typeset the words between two dollar amounts as a formula.
_CLASSES = "spacy-drop tex2jax_ignore mathjax_ignore"
_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Reasoning</title>
{style}
</head>
<body style="margin: 0; padding: 24px 16px; background: #f3f4f7">
{body}
</body>
</html>
"""


class Html(str):
    """A string that Jupyter shows as HTML."""

    def _repr_html_(self) -> str:
        return str(self)


def render(
    docs: Doc | Sequence[Doc], *, captions: Sequence[str] | None = None, page: bool = False
) -> Html:
    """Show each Doc's answer with the steps and the evidence that led to it.

    `captions` has a line to put above each Doc. With `page`, the result is a whole document.
    """
    shown = [docs] if isinstance(docs, Doc) else list(docs)
    for doc in shown:
        if not isinstance(doc, Doc):
            raise TypeError(f"render takes Docs, not {type(doc).__name__}. Pass it nlp(text).")
    if captions is None:
        captions = [""] * len(shown)
    if isinstance(captions, str) or len(captions) != len(shown):
        raise ValueError(f"captions must be a list with one string a Doc, so {len(shown)} here.")
    cards = "\n".join(map(card, shown, captions)) or '<p class="drop-note">Nothing to show.</p>'
    body = f'<div class="{_CLASSES}">\n{cards}\n</div>'
    css = files("spacy_drop.rendering").joinpath("style.css").read_text(encoding="utf8")
    style = f"<style>\n{css}</style>"
    return Html(_PAGE.format(style=style, body=body) if page else f"{style}\n{body}")
