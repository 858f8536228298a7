"""The scale and the unit that a label or a caption states: "in thousands", "(£m)", "Weight, kg"."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from spacy_drop.document.natures import nature
from spacy_drop.text.scan import scan
from spacy_drop.text.unit_table import CURRENCIES, RARE_SIGNS, SCALES, SPELLINGS, UNITS
from spacy_drop.text.units import unit_at
from spacy_drop.text.words import STOP_WORDS, stem, word_set

_ISO_CODES = {*(key for key in CURRENCIES if len(key) == 3), "USD", "EUR", "GBP", "JPY", "INR"}
_CODES = "|".join(sorted(_ISO_CODES))
CURRENCY = (
    rf"(?:\b[A-Z]{{1,3}})?\$|[€£¥₹{RARE_SIGNS}]"
    rf"|(?<![A-Za-z])(?:[TMk]?(?:{_CODES})|RMB|RM(?!-)|Rp|Rs\.?|[KUT][Ss]hs?|Shs|Tk"
    r"|[RKN](?='000|'m\b|[ ']?(?:[mb]illion|thousand))"
    r"|(?<=\()R(?=m\)|bn)|(?:(?<=\d{4} )|\A)R(?=m\Z))"
)
SCALE_WORDS = "|".join(word for word in SCALES if word not in ("dozen", "hundred"))
_SHORT = {
    **dict.fromkeys(("k", "000", "thous", "ths"), 10**3),
    **dict.fromkeys(("m", "mm", "mn", "mil", "mio", "mln", "mill"), 10**6),
    **dict.fromkeys(("b", "bn", "bil", "bln", "mrd"), 10**9),
    **{"tn": 10**12, "trn": 10**12, "cr": 10**7, "lac": 10**5},
}
_LETTERS = "|".join(sorted(_SHORT, key=len, reverse=True))
MONEY = re.compile(
    rf"(?P<currency>{CURRENCY})"
    rf"(?: {{0,2}}(?:in |\((?=000))?'?(?P<scale>(?i:{SCALE_WORDS}|{_LETTERS}))(?:'?s)?)?"
    r"(?![A-Za-z]| ?\(?[\d.]*\d|[,.]\d)"
)
_SCALE_FIRST = re.compile(
    r"(?<![\w.'])(?<!\d )(?P<scale>[kKMm](?=[$€£])|T(?=€)|(?i:mio|mrd|mln|mn|bn)\.? ?)"
    rf"(?P<currency>[$€£]|{_CODES})(?![A-Za-z]| ?\d)"
)
"""As in "k€" and "Mio. EUR"."""
_MANIFOLD = re.compile(
    rf"(?:\A\(?in|\bunits?:) (?:(?-i:{CURRENCY}) ?)?(?P<times>10,000|10+(?= [mb]illion))"
    r"(?: (?P<word>[mb]illion))?(?=s?(?: \w+)?\)?\Z)",
    re.IGNORECASE,
)
"""As in "Unit: 100 million yen"."""
_SNAKE_MONEY = re.compile(
    rf"(?:(?<=[a-z0-9])_|\A(?=[a-z]{{3}}_per_))(?:(?P<before>{_LETTERS})_?)?(?P<code>{_CODES})"
    rf"(?:_?(?P<after>{SCALE_WORDS}|{_LETTERS})s?)?(?=_[0-9]|_per_|\Z)",
    re.IGNORECASE,
)
"""The end of "sales_usd_m", or the start of "eur_per_litre"."""
CURRENCY_NAMES = (
    r"(?:u\.?s\.? |canadian |australian )?(?:dollars|euros?|yen|rupees)|(?:pounds )?sterling"
    r"|(?:south african )?rands?(?! [a-z]*(?-i:[A-Z]))"
    r"|(?:[a-z]+(?:an|sh|ss|ne|ese|ai) )?"
    r"(?:rupiahs?|baht|ringgit|naira|yuan|renminbi|taka|zlotys?|reais|ro?ubles|kron[eo]r|francs"
    r"|pesos|shillings|dirhams|riyals|dinars|cedis|kwacha|shekels)"
)
_THOUSAND = rf"(?:{CURRENCY}) ?(?P<one>1[,.' ]?)000"
ONE_THOUSAND = re.compile(rf"(?:\A|, |\()(?P<sum>{_THOUSAND})\)?:?\Z")
"""A scale at the head of accounts, but elsewhere as likely an amount."""
_IN_ONE_THOUSAND = re.compile(
    r"(?:(?i:(?:^|\(|, |\b(?:amounts|figures|numbers|values|stated|expressed|presented)(?: are)? )"
    rf"in |(?<!\d )\bx ?)|(?=.{{1,4}}1,?000'?s)){_THOUSAND}"
    r"(?='?s\b|\)|[.:]?$|,? (?:unless|except)\b)",
    re.MULTILINE,
)
_HAS_THOUSAND = re.compile(r"1[,.' ]?000(?!,?\d)")
_SUMS = re.compile(r"(?:\w+ )?(?:revenues?|sales|income|assets|value of|20\d\d \()", re.IGNORECASE)
_SCALE = re.compile(
    # "Thousand Oaks" and "in thousands of cases the ..." state no scale.
    rf"(?:\bin |\A|[(\[,/] ?|[a-z]_"
    r"|\b(?:dollars?|euros?|pounds|baht|naira|rand|yen|shares|tonnes|tons) "
    r"|\A(?-i:[A-Z]{2,3}) (?=\w+\Z))"
    rf"(?P<word>{SCALE_WORDS})s?\b"
    rf"(?= ?(?:[^\w ]|\Z)| (?:of )?(?:u\.?s\b|(?-i:{CURRENCY}|[A-Z]{{3,4}}\)))"
    r"| of (?:\w+ )?\w+\W*(?:\Z|[,);])| \w+ dollars"
    rf"| (?:of )?(?:{CURRENCY_NAMES})\b"
    r"| (?-i:[a-z]+)(?:(?: \w+)?(?:\Z|[,;])|(?: \w+){0,3}\))"
    r"| (?:for|as|at|and)\b| (?-i:[a-z]+) per \w+\)?\Z)"
    r"|(?<![\d,.])(?:'|\(|\bin |\Ax ?1,?|(?:\((?:x ?)?|, )1,?|\A)(?P<zeros>000)(?:'?s)?\b(?![,.]\d)"
    r"|(?<!\b40[13])[(\[](?:in )?(?P<short>(?-i:M|MM)|k|mn|bn|mln|mio)[)\]]"
    r"|\bin (?P<last>(?-i:k)|mn|bn|mln|mio)\.?\Z"
    # Elsewhere, "(B)" is the mark that follows "(A)".
    r"|(?:\A|\b(?:revenue|sale|cap|gdp|asset|debt|income|profit|value|population|user|param\w*"
    r"|size)s? )[(\[](?P<billions>(?-i:B))[)\]]"
    # Elsewhere, "(m)" is metres.
    r"|\b(?:population|revenue|turnover|sales|shares|units|pax|passengers|customers|users"
    r"|subscribers|visitors|items|parcels|orders|journeys|trips|(?-i:[A-Z]{3}s)"
    r"|(?:[a-z]+_)?(?:ebit(?:da)?|profit|income|debt|cash|costs?|capex|opex|revenue|sales))"
    r"(?: (?:FY ?)?[\d/-]+)?(?: \(|_)(?P<counted>m)(?:\)|\Z)"
    r"|\((?P<of>m) [a-z]{3,}s\)",
    re.IGNORECASE,
)
_NAMED_CURRENCY = re.compile(
    rf"(?:\b(?:in|of|(?:{SCALE_WORDS})s?) |\(|\A(?!rand))({CURRENCY_NAMES})\b", re.IGNORECASE
)
_PERCENT = re.compile(
    r"(?<![\d.])(?<!\d )%|(?<!\d )\bper ?cent(?:age|ages)?\b(?![- ]of[- ]completion)"
    r"|\bpct\b|\(pp\)",
    re.I,
)
_UNIT_PLACE = re.compile(
    r"[(\[](?:in )?|, (?:in )?|\bin | / |_|\A|(?<!\d) (?=(?:k[gm]|[mc]m|m[gsl]|[kMG]Wh?|[MGT]B)\Z)"
    r"|\b(?i:thousand|[mb]illion)s? (?:of )?|(?:(?<=\(1)|(?<=\(1,)|(?<![\d,.]))000s? "
)
_ABOVE_LINE = re.compile(
    rf"(?<![^\W_])(?:per(?:_\d+)?[_ ]|(?:[kmunµ]?g|mcg|m?mol|km|m?l|kwh|kcal|{_CODES})_)\Z", re.I
)
"""The unit after these is what a rate is for: "usd_per_hr", "cadmium_mg_kg"."""
_UNIT_END = re.compile(r"\.?(?:[)\],]|:?\Z)")
_IN_PENCE = re.compile(r"(?i:\b(?:dividends?|[ed]ps|nav|price|per \w+)) \(p\)\Z")
"""Elsewhere, "(p)" marks a provisional figure."""
_TIME_COUNTED = re.compile(
    r"(?:\A|\()(minute|hour|day|week|month|year)s[ _](?!end|to\b|and\b|active|begin)[a-z_ ]+\)?\Z",
    re.IGNORECASE,
)
"""As in "Days late", but not in "Years ended"."""
_EXCEPT = re.compile(r"\b(?:except|excluding|other than|unless)\b[^)]*", re.IGNORECASE)
_CLAUSE = re.compile(
    rf"(?:(?<=[,;(])|\A|(?<= and ))(?P<subject>[^,;()]{{0,80}}?)(?:, which are(?: \w+)?)?"
    rf" ?(?:\bin (?:{CURRENCY})? ?(?:{SCALE_WORDS}|'?000)s?"
    r"(?: of [\w$€£]+(?: dollars)?| (?!and\b|except)\w+(?=[,;)]|\Z))?"
    rf"|(?-i:{CURRENCY}) ?'?(?:{SCALE_WORDS}|{_LETTERS})s?\b(?<!\d,000))",
    re.IGNORECASE,
)
_SHARES_AS_MONEY = re.compile(
    r"\bshare[- ](?!count|number|data|amounts)"
    r"|\b(?:proceeds|cost|value|(?:re)?purchases?|issue|issuance) (?:of|from) [a-z ]*shares",
    re.IGNORECASE,
)
_NO_SUBJECT = STOP_WORDS | word_set("""
    amounts data dollars euros except expressed figures numbers number pounds presented reported
    shown stated unaudited values usd eur gbp
""")
_MEASURE_WORD = re.compile(
    rf"(?:{SCALE_WORDS}|amount|figure|number|count|percentage|point|sterling|unaudited|share)s?"
)
_ALSO_NAMES = word_set("ha cl mi ft yard foot mile watt kelvin rand")
_LONGEST_MEASURE, LONGEST_LABEL = 100, 400


@dataclass(frozen=True, slots=True)
class Measure:
    """What a bare number is to be multiplied by, and what it measures."""

    scale: int | None = None
    unit: str | None = None
    money: bool = False
    """Whether the unit is a currency."""
    excepted: str = ""
    """The words of its "except" clause."""
    parts: tuple[tuple[frozenset[str], "Measure"], ...] = ()
    """Measures for some labels only, with the stems of their subjects: "shares in thousands"."""
    counted: bool = False
    """Whether it is about things and not money: "subscribers in thousands"."""
    subject: str = ""
    """What its sentence is about: "Cell count" in "Cell count is in thousands"."""
    rate: bool = False
    """Whether it is so much per something, and so no scale for a column of litres."""
    caption: str = field(default="", compare=False)
    """The words that state it, if they stand right beside the table."""

    def names(self, header: str) -> bool:
        """Whether its subject is this column."""
        own, subject = _stems(header), _stems(self.subject)
        return bool(own and subject) and (own <= subject or subject <= own)

    def excepts(self, label: str) -> bool:
        """Whether its "except" clause names this label."""
        stems = _stems(label) if self.excepted else frozenset()
        return bool(stems) and stems <= _stems(self.excepted) and "share" not in stems

    def part_for(self, labels: str) -> "Measure | None":
        stems = _stems(_SHARES_AS_MONEY.sub("", labels)) if self.parts else frozenset()
        return next((part for subject, part in self.parts if subject & stems), None)


@lru_cache(maxsize=1 << 12)
def label_measure(label: str) -> Measure | None:
    """What a header, a row's label, a field's name or a heading says of its numbers."""
    label = _SNAKE_MONEY.sub(_spelled_out, scale_last(label[-LONGEST_LABEL:]))
    if many := _MANIFOLD.search(label):
        times = int(many["times"].replace(",", "")) * _multiple(many["word"] or "k")
        rest = _one_measure(f"{label[: many.start('times')]}million{label[many.end() :]}")
        return replace(rest or Measure(), scale=times if many["word"] else times // 1000)
    label = as_scale(label) if _SUMS.match(label) else as_zeros(label)
    found = list(_CLAUSE.finditer(label))
    if len(found) < 2:
        only = _one_measure(label)
        counted = found and nature(found[0]["subject"]) == "things"
        return replace(only, counted=True) if only and counted and not only.money else only
    # What is excepted here has a scale of its own.
    clauses = [(_stems(c["subject"]), _one_measure(c[0].replace("except", ""))) for c in found]
    general = next((measure for subject, measure in clauses if measure and not subject), Measure())
    parts = tuple((subject, measure) for subject, measure in clauses if subject and measure)
    return replace(general, parts=parts, excepted=" ".join(_EXCEPT.findall(label)).lower())


def scale_last(text: str) -> str:
    """The text with "k€" written as "€ k"."""
    return _SCALE_FIRST.sub(
        lambda m: f"{m['currency']} {m['scale'].strip('. ').replace('T', 'k')}", text
    )


def as_zeros(text: str) -> str:
    """The text, at the same offsets, with the scale of "in USD 1,000" written as "USD '000"."""
    return _IN_ONE_THOUSAND.sub(_without_one, text) if _HAS_THOUSAND.search(text) else text


def as_scale(caption: str) -> str:
    """A caption of accounts, in which "Thousands" or a closing "USD 1,000" must be the scale."""
    if caption.lower().removesuffix("s") in SCALES and caption.endswith("s"):
        return f"in {caption}"
    return as_zeros(ONE_THOUSAND.sub(r" (in \g<sum>)", caption).lstrip())


def _without_one(scale: re.Match[str]) -> str:
    return scale[0].removesuffix(f"{scale['one']}000").rstrip().ljust(len(scale[0]) - 4) + "'000"


def _spelled_out(snake: re.Match[str]) -> str:
    return f" ({snake['code'].upper()} {snake['before'] or snake['after'] or ''}".rstrip() + ")"


def _stems(words: str) -> frozenset[str]:
    named = re.findall(r"[a-z]{3,}", re.sub(r"\bper[- ]\w+", "", words.lower()))
    return frozenset(stem(word) for word in named if word not in _NO_SUBJECT)


def _one_measure(label: str) -> Measure | None:
    excepted = " ".join(_EXCEPT.findall(label)).lower()
    label = _EXCEPT.sub("", label).strip(" ,")
    scale, unit = None, None
    if found := _SCALE.search(label):
        scale = _multiple(next(filter(None, found.groups())))
    for money in MONEY.finditer(label):
        if not label[: money.start()].rstrip()[-1:].isdigit() or money["scale"] or label[-1] == "$":
            written = money["currency"]
            if len(written) == 4 and written[1:] in _ISO_CODES:  # TEUR, MSEK
                scale, written = 10**6 if written[0] == "M" else 10**3, written[1:]
            unit = unit or currency_unit(written)
            scale = scale or (_multiple(money["scale"]) if money["scale"] else None)
    if not unit and (named := _NAMED_CURRENCY.search(label)):
        name = named[1].lower()
        unit = (
            "£" if "sterling" in name else SPELLINGS.get(name) or _unit_of(f"1 {name.split()[-1]}")
        )
    if unit:
        return Measure(scale, unit, True, excepted)
    unit = "%" if not scale and _PERCENT.search(label) else _named_unit(label, found)
    return Measure(scale, unit, False, excepted) if scale or unit else None


@lru_cache(maxsize=1 << 12)
def is_only_measure(text: str) -> bool:
    """True of "£m", "(in thousands)" and "number", but not of "Cost (£m)"."""
    if len(text) > _LONGEST_MEASURE:
        return False
    words = re.findall(r"[^\W\d_]{4,}", MONEY.sub("", _EXCEPT.sub("", text)).lower())
    stated = label_measure(text) is not None or text.lower() in ("number", "count", "no.", "n")
    return stated and all(_MEASURE_WORD.fullmatch(word) or unit_at(word, 0) for word in words)


def currency_unit(written: str) -> str:
    """The unit that the scanner gives to an amount in this currency."""
    gap = " " if len(written) > 1 and written[-1].isalpha() else ""
    return _unit_of(f"{written}{gap}1,000") or written


@lru_cache(maxsize=256)
def _unit_of(amount: str) -> str | None:
    return next((number.unit for number in scan(amount).numbers), None)


def _multiple(written: str) -> int:
    return SCALES.get(written.lower()) or _SHORT[written.lower()]


def _named_unit(label: str, scale: re.Match[str] | None) -> str | None:
    if _IN_PENCE.search(label):
        return "penny"
    for place in reversed(list(_UNIT_PLACE.finditer(label))):
        if (
            scale
            and not (scale["word"] or scale["zeros"])
            and place.start() in range(*scale.span())
        ):
            continue
        if place.start() and label.startswith((" (s)", " [s]"), place.start() - 1):
            return "second"
        if _ABOVE_LINE.search(label, 0, place.end()):
            continue
        found = unit_at(label, place.end())
        if not found or not _UNIT_END.match(label, found[1]) or found[0] not in UNITS:
            continue
        # "Year", "Second" and "L" alone name a column. "(g)" and "(h)" may be footnotes.
        word = label[place.end() : found[1]]
        timely = UNITS[found[0]].dimension in ("calendar", "duration") and word[-1] not in "sS"
        if place[0] or not (timely or len(word) == 1 or word.lower() in _ALSO_NAMES):
            return found[0]
    return counted[1].lower() if (counted := _TIME_COUNTED.search(label)) else None
