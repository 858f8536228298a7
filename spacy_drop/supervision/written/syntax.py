"""Parses a written program into calls, lists, quotations and names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_TOKEN = re.compile(r'"[^"]*"|`[^`]*`|\w+\(?|[^\s,]')
LIST = "["


@dataclass(frozen=True)
class Call:
    name: str
    """`LIST` for square brackets."""
    arguments: tuple["Term", ...]


@dataclass(frozen=True)
class Quotation:
    text: str


Term = Call | Quotation | str
"""A str is a mark's name, a range of characters, a constant or `?`."""


def parse_term(text: str) -> Term:
    terms = _terms(iter(_TOKEN.findall(text)), None)
    if len(terms) != 1:
        raise ValueError("expected one program")
    return terms[0]


def _terms(tokens: Iterator[str], closing: str | None) -> tuple[Term, ...]:
    terms: list[Term] = []
    for token in tokens:
        if token == closing:
            return tuple(terms)
        if len(token) > 1 and token[0] in '"`':
            terms.append(Quotation(token[1:-1]))
        elif token == LIST:
            terms.append(Call(LIST, _terms(tokens, "]")))
        elif token.endswith("("):
            terms.append(Call(token[:-1], _terms(tokens, ")")))
        elif token == "?" or re.fullmatch(r"\w+", token):
            terms.append(token)
        else:
            raise ValueError(f"unexpected {token} in the program")
    if closing:
        raise ValueError(f"the program lacks a {closing}")
    return tuple(terms)
