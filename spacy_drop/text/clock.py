"""Clock times: 14:30, 9 am, noon, 0930 hrs, 14h30, and the ends of 9-11am."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from spacy_drop.mentions import DateMention
from spacy_drop.text.colons import is_clock_reading
from spacy_drop.text.nouns import counts_things, known_unit
from spacy_drop.text.spelled import CARDINALS
from spacy_drop.text.zones import zone_at

_HOURS = {word: hour for word, hour in CARDINALS.items() if 1 <= hour <= 12}
_HOUR_WORD = "|".join(_HOURS)
_PARTS = {"half past": 30, "quarter past": 15, "quarter to": -15}
_HALF_DAY = 12 * 3600
_FREE = r"(?<![\w$€£¥₹#])(?<![0-9][.,:])"
_TIME = re.compile(
    rf"(?=[0-9])(?:{_FREE}|(?<=[0-9]T))(?:"
    r"(?P<hour>[0-2]?[0-9])(?:(?P<mark>[:.h])(?P<minute>[0-5][0-9])"
    r"(?::(?P<second>[0-5][0-9])(?:\.[0-9]{1,9}|,[0-9]{3})?)?)?"
    r"|(?P<military>(?:[01][0-9]|2[0-3])[0-5][0-9])"
    r")(?![0-9%]|[.:][0-9]|,[0-9]{3}\b)"
)
# Rare words are searched for first, and the hour is read back from them.
_WORDED = re.compile(r"o'clock\b|half[ -]past |quarter[ -](?:past|to) |noon\b|mid(?:day|night)\b")
_HOUR_BEFORE = re.compile(rf"\b({_HOUR_WORD}) \Z")
_HOUR_AFTER = re.compile(rf"({_HOUR_WORD}|1[0-2]|[1-9])\b(?![.,:][0-9]|[-%])")
_MERIDIEM = re.compile(
    r"(?P<oclock> o'clock)?(?: ?(?P<letter>[ap])(?:\. ?m\b\.?|m\b)"
    r"| (?:in the|that|this) (?P<part>morning|afternoon|evening)\b| (?P<night>at night|tonight)\b"
    r"| ?(?P<twelve>noon|midday|midnight)\b)?",
    re.IGNORECASE,
)
_HOURS_AFTER = re.compile(r" ?(?:hrs|hours|h|Uhr)\b")
_AT = re.compile(
    r"(?<!rated )(?<!mated )\b(?:at(?: about| around| approximately)?|until|till) \Z", re.IGNORECASE
)
_NAME = re.compile(r" (?:[A-Z][a-z]|oil\b|sun\b|blue\b|meal\b)")
_LINK = re.compile(r" ?[-–—] ?| (?:to|until|till|through|or|and) ")
_PADDED_START = re.compile(rf"\b0[0-9]{{3}}(?: ?hrs| hours)?(?:{_LINK.pattern})\Z")
_OPENING = re.compile(
    r"(?:\b(?:from|between|at|opens?|hours|daily)|[a-z]day|[:,|(\n]|\A) ?\Z", re.I
)
_EVENT = re.compile(
    r"\b(?:(?:open|clos|start|finish|end|adjourn|resum|arriv|depart|leav)(?:e?s|ed)?|began|begins|"
    r"left|from|until)(?: at|:)? \Z",
    re.IGNORECASE,
)
_TIMETABLE = re.compile(
    r"\b(?:meeting|held|hearing|shift|train|bus|coach|ferry|flight|doors|lunch|lecture)\b", re.I
)
_LOG_LINE = re.compile(r"(?:^|(?<=\. ))0[0-9][0-5][0-9] [A-Za-z]", re.MULTILINE)
_LOG = re.compile(r"\b(?:log(?:book)?|watch|timeline|itinerary|all times)\b", re.IGNORECASE)
_LOG_ENTRY = re.compile(
    r"(?:^|(?<=\. ))(?:[-*•] )?((?:[01][0-9]|2[0-3])[0-5][0-9]) ?(?:hrs|hours)(?=[.:,]| [-–—A-Z])",
    re.MULTILINE,
)
_DEADLINE = re.compile(r"\b(?:by|before|no later than) \Z", re.IGNORECASE)
_HOURS_COUNTED = re.compile(
    r"\b(?:(?:increas|decreas|reduc|exceed|extend|overr[au]n|servic|overhaul|ris|fall|drop)\w*|"
    r"rose|fell|grew|cut|up|down|over|under|short|engine|hours|overtime)\b[^.]*\Z",
    re.IGNORECASE,
)
_APPOINTMENT = re.compile(
    r"\b(?:(?:breakfast|lunch|dinner|supper|meeting|appointment|briefing|kick-off|check-in)"
    r"(?: is| was| will be)?(?: served)? at|(?:meet|arrive|depart|leave|wake|see you)s? at"
    r"|(?:be|arrive|meet) (?:there|here|back|at the \w+) (?:at|by)"
    r"|gate (?:at|by|for)) \Z",
    re.IGNORECASE,
)
_NO_TIME_AFTER = re.compile(
    r"/| (?:an?|per|each|of|late|later|early|earlier|after|before|behind|ahead)\b"
)
_WAITED = re.compile(r"\b(?:wait|sat|sit|st[ao]+d|stuck|held|queu|delay)\w*[^.]*\Z", re.IGNORECASE)
_AGENDA_ITEM = re.compile(r"(?<![^\n])[0-9]h[0-9]{2}:? (?:[-–—] )?[A-Z]")
_EARLIEST_HOUR = 6
"""Below it, 2h30 is far more often a length of time."""
_REACH, _TOPIC_REACH = 28, 200


@dataclass(frozen=True, slots=True)
class _Reading:
    time: DateMention
    sure: bool
    """False of a bare "9", which is a time only as the start of a range."""
    settled: bool
    """Whether the half of the day is known."""
    form: str = "words"
    """For digits alone, the mark between them, or "military" or "bare"."""

    @property
    def seconds(self) -> int:
        return self.time.seconds or 0

    def at(self, seconds: int) -> "_Reading":
        return _Reading(replace(self.time, seconds=seconds), sure=True, settled=True)


def find_times(text: str, is_game: bool) -> list[DateMention]:
    """Clock times in order. In the report of a game, a bare 2:15 is the game's clock."""
    logged = _log_entries(text)
    in_digits = (_in_digits(text, m, is_game, m.start() in logged) for m in _TIME.finditer(text))
    found = [*_in_words(text), *in_digits]
    if _LOG_LINE.search(text) and _LOG.search(text):
        found = [reading and _as_logged(text, reading) for reading in found]
    readings: list[_Reading] = []
    for reading in sorted(filter(None, found), key=lambda r: (r.time.start, not r.sure)):
        if readings and reading.time.start < readings[-1].time.end:
            continue
        if readings and _LINK.fullmatch(text, readings[-1].time.end, reading.time.start):
            readings[-1], reading = _as_range(text, readings[-1], reading)
        readings.append(reading)
    return [reading.time for reading in readings if reading.sure]


def _log_entries(text: str) -> set[int]:
    """Where "1135 hrs" opens one of several entries. Round ones may be an engine's hours."""
    entries = {entry.start(1): entry[1] for entry in _LOG_ENTRY.finditer(text)}
    is_log = len(entries) > 1 and any(time[0] == "0" or int(time) % 50 for time in entries.values())
    return set(entries) if is_log else set()


def _in_digits(text: str, match: re.Match[str], is_game: bool, logged: bool) -> _Reading | None:
    start, end = match.span()
    digits = match["military"]
    hour, minute = int(match["hour"] or digits[:2]), int(match["minute"] or (digits or "000")[2:])
    seconds = 3600 * hour + 60 * minute + int(match["second"] or 0)
    if seconds > 2 * _HALF_DAY:
        return None
    if not digits and (worded := _with_meridiem(text, start, end, seconds, bool(match["mark"]))):
        return worded
    padded = text[start] == "0" and (hour > 0 or end - start > len("0.00")) and end - start > 2
    cued = bool(match["mark"] or digits) and bool(_AT.search(text, max(0, start - _REACH), start))
    form = match["mark"] or ("military" if digits else "bare")
    suffix = _HOURS_AFTER.match(text, end)
    closes = digits and _PADDED_START.search(text, max(0, start - _REACH), start)
    due = digits and suffix and "hrs" in suffix[0] and _is_deadline(text, start)
    if suffix and (padded or cued or closes or logged or due or (hour > 12 and form == ":")):
        return replace(_reading(text, start, suffix.end(), seconds), form=form)
    reading = _reading(text, start, end, seconds, settled=padded or not 0 < hour <= 12)
    zoned = reading.time.utc_offset is not None
    if text[end : end + 1].isalpha() and not zoned:
        return None
    if match["mark"] == ":":
        sure = zoned or is_clock_reading(text, start, end, is_game)
    elif match["mark"] == "h":
        sure = zoned or cued or ((hour > 9 or padded) and is_clock_reading(text, start, end, False))
        sure = sure or (hour >= _EARLIEST_HOUR and _is_on_agenda(text, start, end))
    elif match["mark"] == ".":
        sure = zoned or ((padded or _is_scheduled(text, match)) and not counts_things(text, end))
    else:
        # "In 2015 CET" is a year, so four digits need more than a zone.
        sure = bool(digits) and (padded + cued + zoned > 1 or (zoned and text[end] == "Z"))
    return replace(reading, sure=sure, form=form)


def _as_logged(text: str, reading: _Reading) -> _Reading:
    """In a log that has "0710 Pilot aboard", 0930 is a time, as is 1115 if it opens an entry."""
    start, end = reading.time.start, reading.time.end
    opens = text[start] == "0" or text[max(0, start - 2) : start].endswith(("\n", ". "))
    is_time = reading.form == "military" and opens and not known_unit(text, end)
    return replace(reading, sure=True) if is_time else reading


def _is_deadline(text: str, start: int) -> bool:
    """True of "back by 1800 hrs", but not of "cut by 1800 hrs"."""
    cue = _DEADLINE.search(text, max(0, start - _REACH), start)
    return bool(cue) and not _HOURS_COUNTED.search(text, max(0, start - 2 * _REACH), start)


def _is_appointment(text: str, start: int, end: int) -> bool:
    """True of "be at the gate for 7h40", but not of a wait there, or of "lunch at 8.50 a head"."""
    reach = max(0, start - 2 * _REACH)
    cue = _APPOINTMENT.search(text, reach, start)
    return bool(cue) and not (_NO_TIME_AFTER.match(text, end) or _WAITED.search(text, reach, start))


def _is_on_agenda(text: str, start: int, end: int) -> bool:
    """True of "doors open 9h30" and of the line "9h30 Welcome", but not of "cut from 9h30"."""
    event = _EVENT.search(text, max(0, start - _REACH), start)
    if event and not event[0].lower().startswith("from"):
        return not _NO_TIME_AFTER.match(text, end)
    return bool(_AGENDA_ITEM.match(text, start)) or _is_appointment(text, start, end)


def _is_scheduled(text: str, match: re.Match[str]) -> bool:
    """True of a meeting that "closed at 12.40", but not of a share."""
    start, end = match.span()
    if text[end - 1] not in "05":
        return False
    event = _EVENT.search(text, max(0, start - _REACH), start)
    topic = event and _TIMETABLE.search(text, max(0, start - _TOPIC_REACH), end + _REACH)
    return bool(topic) or _is_appointment(text, start, end)


def _with_meridiem(text: str, start: int, end: int, seconds: int, exact: bool) -> _Reading | None:
    words = _MERIDIEM.match(text, end)
    if words is None or not words[0]:
        return None
    if twelve := words["twelve"]:
        seconds -= _HALF_DAY * (twelve.lower() == "midnight")
        return (
            _reading(text, start, words.end(), seconds) if 0 <= seconds % _HALF_DAY < 3600 else None
        )
    half = words["letter"] or words["part"] or words["night"]
    cued = exact or words["oclock"] or _AT.search(text, max(0, start - _REACH), start)
    if not (words["letter"] or cued) or (seconds >= _HALF_DAY + 3600 and not exact):
        return None  # "sold 5 in the morning"
    if half and seconds < _HALF_DAY + 3600:
        seconds %= _HALF_DAY
        early = half.lower() in ("a", "morning") or (words["night"] and seconds < 5 * 3600)
        seconds += 0 if early else _HALF_DAY
    return _reading(text, start, words.end(), seconds, settled=bool(half))


def _in_words(text: str) -> Iterator[_Reading | None]:
    lowered = text.replace("İ", "I").lower()  # the one letter that lowering lengthens
    for match in _WORDED.finditer(lowered):
        (start, end), words = match.span(), match[0].replace("-", " ").strip()
        if text[start - 1 : start].isalnum():
            continue
        if words == "o'clock":
            if before := _HOUR_BEFORE.search(lowered, max(0, start - _REACH), start):
                seconds = 3600 * _HOURS[before[1]]
                yield _with_meridiem(text, before.start(), start - 1, seconds, exact=True)
        elif words in _PARTS:
            hour = _HOUR_AFTER.match(lowered, end)
            if hour and (words != "quarter to" or _is_at(text, start)):
                seconds = 3600 * (_HOURS.get(hour[1]) or int(hour[1])) + 60 * _PARTS[words]
                worded = _with_meridiem(text, start, hour.end(), seconds, exact=True)
                yield worded or _reading(text, start, hour.end(), seconds, settled=False)
        else:
            reading = _reading(text, start, end, 0 if words == "midnight" else _HALF_DAY)
            is_name = text[start].isupper() and reading.time.end == end and _NAME.match(text, end)
            yield None if is_name else reading


def _is_at(text: str, start: int) -> bool:
    """Tells "at a quarter to six" from "rose in the quarter to 6"."""
    return text.endswith(("at ", "at a ", "until ", "until a "), 0, start)


def _reading(text: str, start: int, end: int, seconds: int, settled: bool = True) -> _Reading:
    offset, end = zone_at(text, start, end) or (None, end)
    time = DateMention(start, end, seconds=seconds % (2 * _HALF_DAY), utc_offset=offset)
    return _Reading(time, True, settled)


def _as_range(text: str, first: _Reading, last: _Reading) -> tuple[_Reading, _Reading]:
    """Each end lends the other what it lacks: 9-11am, 11-1pm, 9:00 to 5:30."""
    if not (first.sure and last.sure):
        alike = first.form == last.form and first.form in (".", "h", "military")
        cued = text[first.time.end] in "-–" or _OPENING.search(
            text, max(0, first.time.start - _REACH), first.time.start
        )
        borrows = last.sure and last.form == "words" and not first.settled and cued
        if not (borrows or (alike and (first.sure or last.sure))):
            return first, last
    # "13:00 or 12:00" is written on the 24-hour clock.
    is_open = not last.settled and (last.seconds < _HALF_DAY or first.form == "words")
    if last.form == "words" and last.settled and not first.settled:
        later = first.seconds % _HALF_DAY + _HALF_DAY
        gap = (last.seconds - later) % (2 * _HALF_DAY)
        first = first.at(later - _HALF_DAY * (gap >= _HALF_DAY))
    elif is_open and last.seconds < first.seconds < last.seconds + _HALF_DAY:
        last = last.at((last.seconds + _HALF_DAY) % (2 * _HALF_DAY))
    offset = last.time.utc_offset if first.time.utc_offset is None else first.time.utc_offset
    return replace(first, time=replace(first.time, utc_offset=offset), sure=True), replace(
        last, sure=True
    )
