"""The sorts of number that a caption's scale may not fit, told by their labels."""

import re
from functools import lru_cache
from typing import Literal

Nature = Literal["each", "ratio", "shares", "count", "things", "name"]
""""things" are counted, but may also name a line of income or cost, as "Stores" does."""

_ASIDE = re.compile(r"\((?!per )[^()]*\)|\bexcept\b.*|[*†‡:]")
_THINGS = (
    "employees|staff|people|branches|stores|offices|sites|locations|outlets|shops|customers|members"
    "|vehicles|restaurants|countries|subscribers|users|units|clinics|hospitals|hotels|plants|ships"
    "|vessels|aircraft|rooms|beds|students|patients|clients|volunteers|orders shipped|accounts open"
    "|passengers|flights|seats|visitors|guests|journeys|trips|transactions|households"
)
_TIMED = (
    "ticket|wait|waiting|queue|hold|lead|cycle|response|resolution|handle|handling|service|prep"
    "|delivery|processing|turnaround|dwell|transit|run|average|avg|mean|median"
)
"""Not every time is a length of time: "Part time", "Recognised over time"."""
_NOT_EACH = r"cent|annum|year|month|quarter|the\b|parent|subsidiary|ledger|bank|books|statement"
_PATTERNS: tuple[tuple[Nature, str], ...] = (
    ("shares", r"\bshares (?:used|outstanding|in issue)|\baverage (?:\w+ ){0,4}shares\b"),
    ("each", rf"\bper[- ](?!{_NOT_EACH})\w|\b[ed]ps\b|\barpu\b|/ ?share\b"),
    ("each", r"\b(?:exercise|share|stock|unit|average|closing|selling|strike|market) price\b"),
    (
        "each",
        r"\baverage (?:\w+[- ]){0,3}(?:fair value|order value|ticket|fare|salary)\b|\Aprice\Z",
    ),
    (
        "ratio",
        r"\A(?!.*\b(?:at|in|of|fixed|floating|variable)\b).*\brates?\Z|\A(?:ratio|rate) of\b",
    ),
    ("ratio", r"\b(?:ratios?|yield|multiple|volatility|index|score|nps|occupancy|times)\Z"),
    (
        "ratio",
        r"\b(?:remaining|useful|expected) (?:\w+ )?(?:term|life|lives)\b|\Areturn on (?!plan)",
    ),
    ("ratio", rf"\b(?:(?:{_TIMED})[ _]times?|duration|tenure)\Z"),
    ("ratio", r"\b(?:operating|net|ebitda?|profit|interest) margin\Z"),
    (
        "shares",
        r"\A(?:number|no\.) of (?:[\w-]+ )*(?:shares|options|units|securities)\b|\Ashares\Z",
    ),
    ("count", r"\A(?:\w+ ){0,2}(?:number|no\.|#) of\b|\b(?:head ?count|ftes?|qty)\Z"),
    ("count", r"\A(?!.*\b(?:value|cost|before|after)\b).*\b(?:count|traffic|footfall)\Z"),
    (
        "count",
        r"\b(?:claims|cases|policies|orders) (?:reported|handled|processed|filed|in force)\Z",
    ),
    (
        "count",
        r"\A(?:number|quantity|age|days\b.*|(?:\S+ )?head ?count\b.*|full-time equivalents?)\Z",
    ),
    ("count", r"\A(?:total |average |full-time |permanent )+(?:employees|staff)\Z"),
    ("count", r"\A(?:\w+ )?(?:homes|houses|trucks|cars|parcels) (?:delivered|sold|built|closed)\Z"),
    (
        "things",
        rf"\A(?:(?!to |from |for |by |of |on |and )[\w-]+ ){{0,3}}(?:{_THINGS})"
        r"(?:,? (?:at|open\w*|sold|closed|delivered|served|employed|end of|year[- ]end|built"
        r"|\d+)\b.*)?\Z",
    ),
    (
        "name",
        r"\A(?:#|rank|page|year|ref|reference|phone|version)\Z|(?:\A|[ _])(?:id|no\.?|code)\Z",
    ),
    ("name", r"\b(?:invoice|order|account|phone|company|registration) number\Z"),
)
_NATURES = tuple((name, re.compile(pattern)) for name, pattern in _PATTERNS)
_NO_MONEY = re.compile(
    r"(?:\A|(?<![\d+])[ _])(?:weight|mass|length|width|height|depth|area|size|distance|usage"
    r"|consumption|rating|churn|hours|nights|units|orders|pallets|cartons|boxes|packages|pieces|pcs"
    r"|items|tickets|sign-?ups|visits|sessions|clicks|impressions|downloads|leads|calls"
    r"|complaints)(?: (?:sold|shipped|worked|ordered|placed|used))?\Z"
)
_LONGEST_LABEL = 200


@lru_cache(maxsize=1 << 12)
def nature(label: str) -> Nature | None:
    words = _words(label)
    return next((name for name, pattern in _NATURES if pattern.search(words)), None)


@lru_cache(maxsize=1 << 12)
def is_no_money(label: str) -> bool:
    """Whether a currency that is only named, as in "Currency: USD", is not for this label."""
    return bool(_NO_MONEY.search(_words(label))) and nature(label) != "each"


def _words(label: str) -> str:
    return " ".join(_ASIDE.sub(" ", label[:_LONGEST_LABEL].lower()).split())
