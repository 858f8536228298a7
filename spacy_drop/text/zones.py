"""The zone after a clock time: Z, +02:00, UTC-5, CET, Pacific Time."""

import re

# ET, CT, MT and PT move with the seasons together, so their standard offsets serve.
_HOURS = {
    **dict.fromkeys(("UTC", "GMT", "WET"), 0),
    **dict.fromkeys(("BST", "CET"), 1),
    **dict.fromkeys(("CEST", "EET", "SAST"), 2),
    **dict.fromkeys(("EEST", "MSK"), 3),
    **dict.fromkeys(("SGT", "HKT", "AWST"), 8),
    **dict.fromkeys(("JST", "KST"), 9),
    **{"AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13, "HST": -10, "EDT": -4},
    **dict.fromkeys(("EST", "ET", "CDT", "Eastern"), -5),
    **dict.fromkeys(("CST", "CT", "MDT", "Central"), -6),
    **dict.fromkeys(("MST", "MT", "PDT", "Mountain"), -7),
    **dict.fromkeys(("PST", "PT", "Pacific"), -8),
}
_MINUTES = {name: 60 * hours for name, hours in _HOURS.items()} | {"IST": 330}
_NAMED = re.compile(
    rf" ?(?P<open>\()?(?P<name>{'|'.join(_MINUTES)})(?![A-Za-z])"
    r"(?:(?<=[a-z])(?: Standard| (?P<summer>Daylight))?(?: [Tt]ime|(?! [A-Z]))"
    r"|(?<![a-z]))"
)
_OFFSET = re.compile(r" ?(?P<sign>[-+−])(?P<hours>[01]?[0-9])(?::?(?P<minutes>00|30|45))?(?![\w:])")
_ZULU = re.compile(r"Z\b")


def zone_at(text: str, start: int, end: int) -> tuple[int, int] | None:
    """The minutes ahead of UTC of the time `text[start:end]`, and where its zone ends."""
    if _ZULU.match(text, end):
        return 0, end + 1
    if named := _NAMED.match(text, end):
        minutes, end = _MINUTES[named["name"]] + 60 * bool(named["summer"]), named.end()
        offset = _OFFSET.match(text, end) if named["name"] in ("UTC", "GMT") else None
        # "09:00 UTC-10:00 UTC" is a range.
        if offset and not _NAMED.match(text, offset.end()):
            minutes, end = _signed(offset), offset.end()
        return minutes, end + bool(named["open"] and text.startswith(")", end))
    offset = _OFFSET.match(text, end)
    if offset is None or not offset["minutes"] or ":" not in text[start:end]:
        return None
    # Outside a timestamp, the "-10:30" of 09:00-10:30 closes a range.
    stamped = text[start - 1 : start] == "T" or (offset[0][0] == " " and ":" not in offset[0])
    return (_signed(offset), offset.end()) if stamped or offset["sign"] == "+" else None


def _signed(offset: re.Match[str]) -> int:
    minutes = 60 * int(offset["hours"]) + int(offset["minutes"] or 0)
    return minutes if offset["sign"] == "+" else -minutes
