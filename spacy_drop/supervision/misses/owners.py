"""People ask for "Acme's revenue" of a table that names no firm, which is no reason to decline."""

import re
from random import Random

from ...examples import TrainingExample
from ...mentions import Extent
from .editing import Edit, edited
from .varying import same_answer

_FIRM = re.compile(r"\b(?:Inc|Corp|Corporation|Ltd|Limited|LLC|[Pp]lc|PLC|Holdings|inc \.)")
_STARTS = "Al Bel Cor Dun El Fen Gal Hal Ket Lor Mar Nor Or Pel Ros Sel Tor Val Wes Zen"
_ENDS = "bury con dale ex field gate ion line mark ova star tech via way wick"
_WORDS = """
    Atlas Beacon Blue Cedar Crown Eagle Falcon First Frontier Granite Harbor Liberty Maple Northern
    Orchard Pacific Pioneer Red River Royal Silver Southern Summit Sun Union United Willow
"""
_TRADES = """
    Air Airlines Airways Bank Brands Energy Express Foods Group Health Hotels Inc Industries Lines
    Media Mining Motors Power Rail Shipping Stores Systems Telecom
"""
_OPENING = re.compile(r"(?i)what (?:was|were|is|are) (the) ")
_ORDERS = ("Show me", "Report", "Give me", "List", "Tell me", "Find")
_WHOLE_QUESTION = re.compile(r"(?i).*\b(?:what|how|which|who|when|why|is|was|were|did|does)\b")


def owner_named(example: TrainingExample, rng: Random) -> TrainingExample:
    """The question names the firm whose accounts these are, unless they name a firm."""
    if _FIRM.search(example.passage):
        return example
    (start, end), words = _naming(example.question, _firm(rng), rng)
    at = len(example.passage) + 1
    twin = edited(example, [Edit(Extent(at + start, at + end), words)])
    if example.groundings[0].declines:
        return twin if twin.groundings and twin.unmatched else example
    return same_answer(example, twin) or example


def _firm(rng: Random) -> str:
    coined = rng.choice(_STARTS.split()) + rng.choice(_ENDS.split())
    first, second = rng.sample(_WORDS.split(), 2)
    name = rng.choice([coined, coined, first, f"{first} {second}", first + second.lower()])
    return f"{name} {rng.choice(_TRADES.split())}" if rng.random() < 0.55 else name


def _naming(question: str, firm: str, rng: Random) -> tuple[tuple[int, int], str]:
    """The characters to replace, and their new words."""
    owns = f"{firm}'" if firm.endswith("s") else f"{firm}'s"
    if own := re.search(r"\b[Tt]he (?:[Cc]ompany|[Gg]roup)\b", question):
        return own.span(), firm
    if (the := _OPENING.match(question)) and rng.random() < 0.7:
        ordered = ((0, the.end(1)), f"{rng.choice(_ORDERS)} {owns}")
        return ordered if rng.random() < 0.3 else (the.span(1), owns)
    if not _WHOLE_QUESTION.match(question) and rng.random() < 0.7:
        return (0, 0), f"{rng.choice([firm, owns])} "
    end = re.search(r"(?: (?:in|for) \d{4})?\W*\Z", question)
    assert end
    endings = [f" {word} {firm}" for word in ("for", "at", "of")]
    endings += [f" that {firm} {verb}" for verb in ("reported", "had", "recorded")]
    return (end.start(), end.start()), rng.choice(endings)
