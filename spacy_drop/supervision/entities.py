"""Rules that make training labels for the four pointers: the two things a question sets apart.

The second thing is easy to find, since a connective such as "than" or "or" opens it. The first
is then the phrase before the connective that looks most like the second.
"""

import re
from collections.abc import Iterator

from spacy_drop.mentions import Extent

Pair = tuple[Extent, Extent]


def _any_of(words: str) -> str:
    return rf"(?<![\w-])(?:{'|'.join(words.split())})(?![\w-])"


_DO = _any_of("did does do")
_AUXILIARY = rf"(?:{_DO}|{_any_of('is are was were has have had will would can could')})"
_PREPOSITION = _any_of(
    "in on at by for from with during against as to into among per within through after before "
    "according since about towards? out"
)
_VERB = r"(?<!the )(?<!their )(?<!his )" + _any_of(
    "have has had get got make made kick score throw threw thrown catch caught gain win won lose "
    "lost run ran rush receive earn spend spent pay paid sell sold buy bought take took give gave "
    "hold held go went come came speaks? spoke live lives living work produce ship identify "
    "employ use own cost last grow grew built born sent send left speaking be been being hit "
    "complete allow report gross weigh attempt become became practice follow belong adhere die "
    "claim contribute consume capture record suffer import export possess reside residing"
)
_PAST = r"(?<!the )(?<![\w-])(?-i:[a-z]{2,}ed)(?![\w-])"
_COMPARATIVE = _any_of(
    "more fewer less longer shorter higher lower larger smaller bigger greater older younger "
    "farther further taller faster slower heavier lighter wider deeper earlier later closer"
)
_RANK = _any_of(r"\w{3,}est first second third fourth last final \d(?:st|nd|rd|th)")
# What is counted, in questions where it is seldom what is compared.
_MEASURE = _any_of(
    r"people persons? residents? citizens? population percent\w* points? yards? dollars? years? "
    "times millions? billions? total of the number terms"
)
_YEAR = r"\b(?:1\d|20)\d\d\b"
_MONTH = _any_of(
    "january february march april may june july august september october november december"
)
# In order of trust: "more than 40" is a bound, and "over" has other senses.
_CONNECTIVES = (
    r"(?<!more )(?<!less )(?<!fewer )\b(?:rather )?th[ae]n\b(?= \D)"
    r"|\b(?:(?:when|as) )?compared?(?: to| with| against)?\b|\bin comparison (?:to|with)\b"
    r"|\b(?:as opposed|relative) to\b|\b(?:versus|vs)\b\.?",
    r"\bth[ae]n\b",
    r"(?<!and )(?<!or )\bover\b",
)
# A comma that is not within a date.
_COMMA = r"(?:(?<!\d), |, (?!\d{4}\b))"
# The "to" of "18 to 24" or "1990 to 1995" joins a range, and opens no new phrase.
_NOT_RANGE = r"(?!(?<=\d )to \d)"
_TIME_OPENING = r"\bhow (?:many (?:\w+ )?(?:year|month|week|day|hour|decade|centurie)s?|long)\b"
# An "or" that belongs to a name or a bound, and so offers no choice.
_FIXED_OR = (
    r"(?:\d[\w%-]*|\b(?:one|two|three|four|five|ten|age))(?: [a-z]+)? "
    r"or (?:more|less|fewer|older|younger|over|under|above|below|longer|shorter|higher|greater)"
    r"\b(?! than| \d| the age)|\bhispanics? or latin[oa]s?\b|\bblacks? or african[ -]american"
)
_CHOICE_CUE = rf"{_COMPARATIVE}|{_RANK}|\b(?:most|least|better|worse)\b"
# An option longer than this is mostly an event, whose year is its own.
_NAME_WORDS = 2
_EDGE = ' \t\n,;:?"“”'


def compared(question: str) -> Pair | None:
    """The two things whose values a subtraction question subtracts, if it names them."""
    whole = _body(question)
    for rule in (_around_connective, _in_range, _in_sequence):
        if pair := _checked(question, rule(question, whole)):
            return pair
    return None


def options(question: str) -> Pair | None:
    """The two options of a choice question, each as a person would give it in answer."""
    whole = _body(question)
    if re.search(r"\bhow (?:many|much)\b", question, re.IGNORECASE):
        return None
    ors = _all(r"(?<!/)\bor\b", question, whole)
    fixed = _all(_FIXED_OR, question, whole)
    free = [word for word in ors if not any(name.holds(word) for name in fixed)]
    if not free:
        return None
    marks = _all(r":(?!\d)|;|,(?!\d{3}\b)(?! or\b)|\?| [-–—]+ ", question, whole)
    marks = [mark for mark in marks if not _is_within_date(question, mark)]
    opening = [mark for mark in marks if mark.end <= free[0].start]
    colons = [mark for mark in opening if mark.of(question) in (":", "?")]
    if len(free) > 1:
        # "A or B or C" is a list unless one "or" stands out.
        free = [word for word in free if _stands_out(question, word)]
        if len(free) != 1:
            return None
    left, second = Extent(0, free[0].start), Extent(free[0].end, whole.end)
    # A mark sets the options off only once the question has been asked.
    asked = _first(rf"\b(?:which|what|who\w*|where|when|how)\b|{_AUXILIARY}", question, left)
    opening = [mark for mark in opening if asked and mark.start > asked.start] or colons
    if not opening:
        return _checked(question, _inline_options(question, left, second))
    cue = _first(_CHOICE_CUE, question, left)
    after_cue = [mark for mark in opening if cue and mark.start >= cue.end]
    mark = (colons or after_cue or opening[-1:])[0]
    first = _trim(question, Extent(mark.end, left.end))
    items = [m for m in marks if first.holds(m) and m.of(question) == ","]
    if items:
        if _is_list(question, first, items, second):
            return None
        if not colons and _first(rf"^(?:{_PREPOSITION})", question, first):
            first = Extent(items[-1].end, first.end)
    return _checked(question, _as_answers(question, first, second))


def _as_answers(question: str, first: Extent, second: Extent) -> Pair:
    """People leave out a preposition that opens both options, and a year that applies to both."""
    when = _first(rf" (?:in|as of) {_YEAR}$", question, second)
    if (
        when
        and len(first.of(question).split()) <= _NAME_WORDS
        and not _first(r"\d", question, first)
    ):
        second = Extent(second.start, when.start)
    lead = r"(?:in|on|at|for|from|during|against|to|with|by) "
    if _first(f"^{lead}", question, first):
        return _skip(lead, question, first), _skip(lead, question, second)
    return first, second


def _is_within_date(question: str, comma: Extent) -> bool:
    day = _first(rf"{_MONTH}(?: \d\d?(?:\w\w)?)?$", question, Extent(0, comma.start))
    return bool(day and re.match(r" ?\d{4}\b", question[comma.end :]))


def _stands_out(question: str, word: Extent) -> bool:
    return question[: word.start].endswith(", ") or question[word.end :].startswith(" the ")


def _is_list(question: str, first: Extent, commas: list[Extent], second: Extent) -> bool:
    """Whether commas part further options, as against "Paris, Texas" or a clause's own."""
    if "," in second.of(question).strip(_EDGE):
        return False
    if _first(r"\band\b", question, Extent(commas[-1].end, first.end)):
        return False  # The list is one option: "oil, gas and coal, or wind".
    longest_item = 2 * len(second.of(question).split()) + 1
    item = Extent(first.start, commas[0].start)
    return len(item.of(question).split()) <= longest_item and not _first(
        rf"^{_PREPOSITION}", question, first
    )


def _inline_options(question: str, left: Extent, second: Extent) -> Pair | None:
    """Options that no comma or colon sets off: "Were there more A or B in 2010?"."""
    pole = rf"{_COMPARATIVE}|\b(?:before|after|above|below|better|worse|(?:in|de)creased?)\b"
    poles = (
        _first(rf"(?:{pole})(?=,? $)", question, left),
        _first(rf"^ (?:{pole})", question, second),
    )
    if poles[0] and poles[1]:
        return poles[0], poles[1]
    cue = _first(_CHOICE_CUE, question, left)
    opener = _first(rf"(?:^|, ){_AUXILIARY}", question, left)
    if not (cue or opener):
        return None
    start = max(part.end for part in (cue, opener) if part)
    if not _nonempty(question, Extent(start, left.end)):
        start = opener.end if opener else 0
    region = _trim(question, Extent(start, left.end))
    second = _skip(rf"{_AUXILIARY}|there\b|more\b|{_PREPOSITION}", question, second)
    phrases = list(_phrases(question, region))
    if not phrases:
        return None
    first = Extent(phrases[-1].start, region.end)
    if _first(rf"^{_PREPOSITION}", question, Extent(phrases[-1].end, region.end)):
        first = phrases[-1]
    first = _like(question, first, second)
    # Words after the second option that the first lacks belong to the whole question.
    stops = (
        rf"{_NOT_RANGE}{_PREPOSITION}(?! \d\d?\b)|{_AUXILIARY}|{_VERB}|{_PAST}|{_COMPARATIVE}|, "
    )
    for stop in _all(stops, question, second):
        if stop.start > second.start and stop.of(question) not in first.of(question):
            second = _trim(question, Extent(second.start, stop.start))
            break
    return _as_long(question, first, second), second


def _as_long(question: str, first: Extent, second: Extent) -> Extent:
    """Nothing marks where "in Ohio Catholic or Baptist" opens, so match the lengths."""
    words = _all(r"\S+", question, first)
    is_run_on = _first(r"\b(?:in|of) $", question, Extent(0, first.start)) and not _first(
        rf"{_AUXILIARY} there\b|{_DO}|{_PAST}|{_VERB}", question, Extent(0, first.start)
    )
    length = len(second.of(question).split())
    if is_run_on and 0 < length < len(words) and not _first("^the ", question, first):
        return Extent(words[-length].start, first.end)
    return first


def _around_connective(question: str, whole: Extent) -> Pair | None:
    """The forms "how many more A ... than B" and "difference ... A compared to B"."""
    cue = _first(rf"{_COMPARATIVE}|\bdifferen\w+", question, whole)
    if cue is None:
        cue = _first(r"\bhow (?:many|much)\b", question, whole)
        connectives: tuple[str, ...] = (r"\bcompared (?:to|with)\b|\bversus\b",)
    else:
        connectives = _CONNECTIVES
    if cue is None or _first(r"\bor $", question, Extent(0, cue.start)):
        return None
    rest = Extent(cue.end, whole.end)
    link = next(filter(None, (_first(c, question, rest) for c in connectives)), None)
    if link is None:
        return None
    left, right = Extent(cue.end, link.start), _trim(question, Extent(link.end, whole.end))
    if not _nonempty(question, left):
        # "longer than 40 yards" is a bound, but "more than B did A score" is a comparison.
        verb = _first(_AUXILIARY, question, right)
        if verb is None or _first(r"^\W?\d|^(?:one|two|three|ten)\b", question, right):
            return None
        subject = next(_phrases(question, Extent(verb.end, right.end)), None)
        return (Extent(right.start, verb.start), subject) if subject else None
    left = _skip(r"between\b", question, left)
    if between := _first(r"\bdifferen.*\bbetween\b", question, Extent(cue.start, left.end)):
        return Extent(between.end, left.end), right
    return _parallel(question, left, right)


def _parallel(question: str, left: Extent, right: Extent) -> Pair | None:
    """The phrase of `left` that `right` stands in for, and `right` less the shared words."""
    right = _skip(rf"(?:there|they|it|he|she)\b|{_AUXILIARY}", question, right)
    if action := _first(rf"^(?-i:{_VERB}|{_PAST})", question, right):
        if action.of(question) in left.of(question).split():
            right = _trim(question, Extent(action.end, right.end))
        elif pair := _actions(question, left, right):
            return pair
    lead = _first(rf"^(?:{_PREPOSITION}|of\b)", question, right)
    second = _trim(question, Extent(lead.end, right.end)) if lead else right
    if lead and (twins := _all(rf"\b{lead.of(question)}\b", question, left)):
        # The preposition may occur again inside the phrase: "at the end of play at home".
        inner = len(_all(rf"\b{lead.of(question)}\b", question, second))
        rests = [_trim(question, Extent(twin.end, left.end)) for twin in twins]
        if inner and len(rests) > inner:
            return rests[-1 - inner], second
        phrases = [p for rest in rests if (p := next(_phrases(question, rest), None))]
        if phrases:
            first = max(reversed(phrases), key=lambda p: _likeness(question, p, second))
            return _balanced(question, first, second, left)
    verb = _first(_AUXILIARY, question, left)
    if verb and _is_measured(question, left, verb, second):
        return Extent(verb.end, left.end), second
    phrases = list(_phrases(question, left))
    if not phrases:
        return None
    # "tons of wheat than rice": what follows "of" may be compared alone.
    phrases += [
        Extent(of.end, phrase.end) for phrase in phrases for of in _all(" of ", question, phrase)
    ]
    core = next(_phrases(question, second), second)

    def fit(phrase: Extent) -> float:
        before = Extent(left.start, phrase.start)
        is_subject = _first(rf"{_DO} $", question, before)
        is_adjunct = _first(r"\b(?:in|during|per|on|to|at|for) $", question, before)
        is_measure = not re.sub(_MEASURE, "", phrase.of(question), flags=re.IGNORECASE).strip()
        prior = 0.4 * bool(is_subject) - 0.6 * bool(is_adjunct and not lead) - 3 * is_measure
        # What "how many" counts takes no article, so it is no match for a phrase with one.
        is_counted = phrase.start == left.start
        prior -= is_counted and bool(_first(r"^(?:the|an?|his|her|its|their) ", question, core))
        return _likeness(question, phrase, core) + prior

    return _balanced(question, max(phrases, key=fit), second, left)


def _actions(question: str, left: Extent, right: Extent) -> Pair | None:
    """Two verb phrases: "How many more games were won than lost?"."""
    verbs = _all(rf"(?!{_AUXILIARY})(?-i:{_VERB}|{_PAST})", question, left)
    verbs = [verb for verb in verbs if verb.start > left.start or verb.end == left.end]
    if not verbs:
        return None
    first = verbs[0] if " " not in right.of(question) else Extent(verbs[0].start, left.end)
    return _balanced(question, first, right, left) if first == verbs[0] else (first, right)


def _is_measured(question: str, left: Extent, verb: Extent, second: Extent) -> bool:
    """Whether the form is "how many yards longer was A than B", with all of A after the verb."""
    head = question[left.start : verb.start]
    return (
        verb.of(question).lower() in ("is", "was", "were", "are")
        and not re.sub(r"\b(?:yards?|dollars?)\b", "", head).strip()
        and not _first(
            rf"^ (?:there\b|{_VERB}|{_PAST}|{_PREPOSITION})", question, Extent(verb.end, left.end)
        )
        and not _first(rf"^{_YEAR}$", question, second)
    )


def _balanced(question: str, first: Extent, second: Extent, left: Extent) -> Pair:
    """Give both things the same tail: lengthen the first, or cut shared words from the second."""
    first = _like(question, first, second)
    if together := _first(r"^ combined\b", question, Extent(first.end, left.end)):
        first = Extent(first.start, together.end)
    tail = Extent(first.end, left.end)
    for stop in _all(
        rf"{_NOT_RANGE}{_PREPOSITION}(?! \d\d?\b)|{_AUXILIARY}|{_VERB}|{_COMMA}", question, second
    ):
        word = stop.of(question)
        if stop.start == second.start or word in first.of(question).split():
            continue
        if re.fullmatch(_PREPOSITION, word) and tail.of(question).startswith(f" {word} "):
            return Extent(first.start, left.end), second
        # "flats with a garden", "tenants living alone": these narrow the thing itself.
        if word == "with" or (word.endswith("ing") and re.fullmatch(_VERB, word)):
            break
        if _first(r"^(?:those|that|people|the ones?)\b|\b(?:who|that)\b", question, second):
            break
        return first, Extent(second.start, stop.start)
    return first, second


def _like(question: str, first: Extent, second: Extent) -> Extent:
    """Drop the opening words of `first` that have no match in `second`."""
    for shape in (_YEAR, r"\d", r"(?-i:[A-Z])", r"\b(?:the|an?)\b"):
        if _first(rf"^{shape}", question, second):
            found = _first(rf"(?<![\w$.,-]){shape}", question, first)
            if found and not _first(r"^(?:the|an?|under|over)\b", question, first):
                return Extent(found.start, first.end)
            break
    return first


def _phrases(question: str, region: Extent) -> Iterator[Extent]:
    """The stretches between verbs and prepositions, which are mostly noun phrases."""
    breaks = (
        rf"{_NOT_RANGE}{_PREPOSITION}|{_AUXILIARY}|(?-i:{_VERB})|{_PAST}|\bthere\b"
        rf"|{_COMMA}|\b\w+ly (?={_VERB}|{_PAST})"
        r"|(?:(?<=people )|(?<=percent )|(?<=percentage )|(?<=points )|(?<=yards )|^)of\b"
    )
    start = region.start
    for gap in [*_all(breaks, question, region), Extent(region.end, region.end)]:
        if _is_nominal(question, gap, region):
            continue
        if phrase := _nonempty(question, Extent(start, gap.start)):
            yield phrase
        start = gap.end


def _is_nominal(question: str, word: Extent, region: Extent) -> bool:
    """Whether a word that looks like a verb is not one: "armed men", "the longest run"."""
    if word.start == region.start and re.fullmatch(_PAST, word.of(question)):
        return bool(_first(rf"^ (?!{_PREPOSITION})\w", question, Extent(word.end, region.end)))
    return word.of(question) in ("run", "kick", "catch", "score") and bool(
        _first(rf"(?:{_RANK}|'s|TD|touchdown) $", question, Extent(0, word.start))
    )


def _likeness(question: str, one: Extent, other: Extent) -> float:
    """How alike two phrases look. The weights were set by eye on DROP's train questions."""
    a, b = one.of(question), other.of(question)
    shapes = (
        (_YEAR, 2.0),
        (rf"(?i:{_MONTH})", 2.0),
        (r"\d", 1.0),
        (r"\b[A-Z][a-z]", 1.0),
        (_RANK, 1.0),
        (r"^the\b", 0.4),
        (r"s$", 0.4),
    )
    unlike = sum(cost for s, cost in shapes if bool(re.search(s, a)) != bool(re.search(s, b)))
    shared = set(a.lower().split()) & set(b.lower().split()) - {"the", "of", "a"}
    return min(len(shared), 2) - unlike


def _in_range(question: str, whole: Extent) -> Pair | None:
    """The forms "between A and B", "from A to B" and "difference in A and B"."""
    forms = [
        (r"\bbetween\b", r"\band\b|&"),
        (r"\b(?:from|between)\b", r"\b(?:to|until|till|through)\b"),
        (rf"\bdifferen\w+ (?:in|of|{_AUXILIARY})(?: there)?\b", r"\band\b|\bfrom\b"),
        (rf"\b(?:longer|shorter|apart) {_AUXILIARY}|\bseparated?\b", r"\band\b|\bfrom\b"),
    ]
    if _first(rf"{_TIME_OPENING} (?:after|before)\b", question, whole):
        return None
    for opener, joiner in forms:
        start = _first(opener, question, whole)
        joins = _all(joiner, question, Extent(start.end, whole.end)) if start else []
        if not (start and joins):
            continue
        pairs = [
            (
                _trim(question, Extent(start.end, j.start)),
                _trim(question, Extent(j.end, whole.end)),
            )
            for j in joins
        ]
        first, second = max(pairs, key=lambda pair: _evenness(question, pair))
        if re.fullmatch(_YEAR, first.of(question)) and (
            year := _first(rf"^{_YEAR}(?=,| {_AUXILIARY}| {_PREPOSITION})", question, second)
        ):
            second = year
        elif ask := _first(r",? how (?:many|much)\b| did\b", question, second):
            second = Extent(second.start, ask.start)
        return first, second
    return None


def _evenness(question: str, pair: Pair) -> float:
    """Of several joiners, prefer one that parts alike phrases of like length."""
    first, second = (part.of(question).split() or [""] for part in pair)
    opens_phrase = second[0] in (first[0], "the", "when", "his", "her", "their")
    return opens_phrase + min(len(first), len(second)) / max(len(first), len(second))


def _in_sequence(question: str, whole: Extent) -> Pair | None:
    """The forms "how many years after A did B" and "how many years did B after A"."""
    opening = _first(_TIME_OPENING, question, whole)
    link = _first(r"\b(?:after|before|since|prior to|following)\b", question, whole)
    if not (opening and link):
        return None
    if link.start < opening.start:
        first = Extent(link.end, opening.start)
        later = Extent(opening.end, whole.end)
        return first, _skip(
            rf"later\b|passed\b|{_AUXILIARY}|it (?:take )?|until\b|before\b|for\b", question, later
        )
    before = _skip(
        rf"{_AUXILIARY}|it\b|take\b|passed\b|elapsed\b|for\b",
        question,
        Extent(opening.end, link.start),
    )
    rest = _trim(question, Extent(link.end, whole.end))
    if before.start < before.end:
        return before, rest
    # The first event may hold a "was" of its own, but seldom a "did".
    verbs = (
        _all(_DO, question, rest)
        or _all(r"\b(?:was it )?(?:until|before)\b|\bwas it (?:that|when)\b", question, rest)
        or _all(
            rf"{_AUXILIARY}(?= (?:the|an?|it|he|she|they|his|(?-i:[A-Z]\w*))\b)", question, rest
        )
        or _all(rf"{_AUXILIARY}(?! (?:\w+ly |first )?(?:{_PAST}|{_VERB}))", question, rest)
        or _all(rf"{_AUXILIARY}|\b(?:that|when)\b", question, rest)[-1:]
    )
    if not verbs:
        return None
    second = _skip(r"it take\b|for\b", question, Extent(verbs[0].end, rest.end))
    return Extent(rest.start, verbs[0].start), second


def _all(pattern: str, question: str, region: Extent) -> list[Extent]:
    """Matches within a region, whose own ends are what `^` and `$` mean."""
    matches = re.finditer(pattern, region.of(question), re.IGNORECASE)
    return [Extent(region.start + m.start(), region.start + m.end()) for m in matches]


def _first(pattern: str, question: str, region: Extent) -> Extent | None:
    return next(iter(_all(pattern, question, region)), None)


def _skip(pattern: str, question: str, region: Extent) -> Extent:
    """The region, less any run of `pattern` that opens it."""
    region = _trim(question, region)
    while found := _first(rf"^(?:{pattern})", question, region):
        region = _trim(question, Extent(found.end, region.end))
    return region


def _body(question: str) -> Extent:
    return Extent(0, len(question.rstrip(" \t\n?.!/>")))


def _trim(question: str, region: Extent) -> Extent:
    text = region.of(question)
    start = region.start + len(text) - len(text.lstrip(_EDGE))
    return Extent(start, start + len(text.strip(_EDGE)))


def _nonempty(question: str, region: Extent) -> Extent | None:
    return _trim(question, region) if re.search(r"\w", region.of(question)) else None


def _checked(question: str, pair: Pair | None) -> Pair | None:
    if pair is None:
        return None
    first, second = (_nonempty(question, part) for part in pair)
    return (first, second) if first and second and first.end <= second.start else None
