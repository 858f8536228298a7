"""Words without a tagger: tokens, stems, function words and plurals."""

import re
from functools import lru_cache

from spacy_drop.mentions import Extent


def word_set(listing: str) -> frozenset[str]:
    """The words of a list written as running text."""
    return frozenset(listing.split())


STOP_WORDS = word_set("""
    a about above across after again against ago all along already also although am among an and
    another any are around as at be because been before behind being below beside besides between
    beyond both but by can could despite did do does doing down during each either else even ever
    every for from further had has have having he her here hers herself him himself his how
    however i if in inside instead into is it its itself just many may me meanwhile might more most
    much must my near neither no nor not now of off on once only onto or other our ours out outside
    over per respectively shall she should since so some still such than that the their theirs
    them themselves then there therefore these they this those though through throughout thus till
    to too toward towards under unless until up upon us versus very via vs was we were what when
    where whereas whether which while who whom whose why will with within without would yet you
    your 's
""")

_IRREGULAR_PLURALS = {
    "children": "child",
    "feet": "foot",
    "geese": "goose",
    "halves": "half",
    "knives": "knife",
    "men": "man",
    "mice": "mouse",
    "millennia": "millennium",
    "oxen": "ox",
    "people": "person",
    "shelves": "shelf",
    "teeth": "tooth",
    "wives": "wife",
    "wolves": "wolf",
    "loaves": "loaf",
    "calves": "calf",
    "thieves": "thief",
}
_UNMARKED_PLURALS = word_set("""
    aircraft artillery cattle cavalry crew deer fish infantry militia personnel police sheep staff
    dead killed wounded injured missing
""")
_SINGULAR_ENDINGS = ("ss", "us", "is", "onwards", "afterwards", "always", "perhaps", "sometimes")
_SHORTEST_STEM = 3
_TOKEN = re.compile(r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?(?:st|nd|rd|th)?|[^\W\d_]+|(?<=\w)'s\b|\S")


def words(text: str) -> tuple[Extent, ...]:
    """Words, numbers and single punctuation marks, in order."""
    return tuple(Extent(*match.span()) for match in _TOKEN.finditer(text))


def is_plural(word: str) -> bool:
    """Whether a lower-case word looks like something that a number above one counts."""
    if word in STOP_WORDS:
        return False
    if word in _IRREGULAR_PLURALS or word in _UNMARKED_PLURALS or word.endswith("men"):
        return True
    return len(word) > 2 and word.endswith("s") and not word.endswith(_SINGULAR_ENDINGS)


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """A lower-case key that a word's inflections share. It need not be a word itself."""
    word = word.lower()
    word = _IRREGULAR_PLURALS.get(word, word)
    if not word.isalpha():
        return word
    if word.endswith("men"):
        return word[:-3] + "man"
    if word in STOP_WORDS:
        return word
    word = _drop(word, "s", keep=2)
    for suffix in ("ing", "ed", "e"):
        word = _drop(word, suffix)
    # "bus" has lost its s by now, so "buses" must lose both.
    word = _drop(word, "s", keep=2)
    if len(word) > _SHORTEST_STEM and word[-1] == word[-2]:
        word = word[:-1]
    return word[:-1] + "i" if word.endswith("y") and len(word) > 2 else word


def _drop(word: str, suffix: str, keep: int = _SHORTEST_STEM) -> str:
    fits = len(word) - len(suffix) >= keep and not word.endswith("ss")
    return word.removesuffix(suffix) if fits else word
