"""Draws cells of a table to ask about, with the words for them and what is true of them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Context, Decimal
from functools import cached_property
from random import Random

from ...document.contents import content
from ...mentions import Extent
from .figures import Figure, Series, Table
from .naming import CODE, DERIVED, RATE, UNIT, is_period, period_order, spoken, stems
from .pages import range_name

_MOST_MEMBERS, _LONGEST_TEXT = 30, 60


@dataclass
class Scene:
    facts: set[str] = field(default_factory=set)
    fields: dict[str, str] = field(default_factory=dict)
    """Words for the question, and ranges of the passage for the program."""
    holders: dict[int, str] = field(default_factory=dict)
    """The range that names each figure, by where its number starts."""

    def note(self, **facts: object) -> None:
        self.facts.update(fact for fact, holds in facts.items() if holds)


@dataclass
class Scenes:
    table: Table
    tables: Sequence[Table]
    """All the passage's, since a name must not fit a figure of another."""
    rng: Random

    def draw(self, count: int) -> Iterator[Scene]:
        figures, series = self.table.figures, self.table.series
        for figure in self.rng.sample(figures, min(count, len(figures))):
            if self._is_unique(figure.names):
                yield self._figure(figure)
        # Series down a column are few beside those along a row, and allow more questions.
        sides = [[one for one in series if one.down == down] for down in (True, False)]
        for one in (one for side in sides for one in self.rng.choices(side, k=count * bool(side))):
            if all(self._is_unique(member.names) for member in one.members):
                yield self._series(one)
        if self.table.key is not None and len(self.table.records) > 2:
            yield from (self._record(self.table.key) for _ in range(count))

    @cached_property
    def _names(self) -> list[frozenset[str]]:
        return [frozenset(figure.names) for table in self.tables for figure in table.figures]

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        return frozenset().union(*self._names)

    def _is_unique(self, names: Iterable[str]) -> bool:
        return sum(map(frozenset(names).issubset, self._names)) == 1

    def _range(self, *places: Extent) -> str:
        return " ".join(range_name(self.table.problem.document.original(at)) for at in places)

    def _list(self, figures: Iterable[Figure]) -> str:
        return f"[{self._range(*(figure.number for figure in figures))}]"

    def _said(self, name: str, row: bool = False) -> str:
        if row and not is_period(name) and not re.search(r"[^\W\d]", name):
            return f"{self.table.header(self.table.key or 0)} {name}".strip()  # "week 3"
        return spoken(name, self._vocabulary, self.rng)

    def _phrases(self, figure: Figure, *without: int, whole: bool = False) -> tuple[str, str]:
        """A figure's names in a full and a terse form, less units that tell nothing apart."""
        kept = dict(enumerate(figure.names))
        for place, name in enumerate(figure.names):
            section = place < figure.row_names - 1 and not whole and self.rng.random() < 0.5
            spare = section or (place >= figure.row_names and UNIT.fullmatch(name))
            if is_period(name):  # "December 31" above a row of years
                spare = name[0].isalpha() and sum(map(is_period, figure.names)) > 1
            if spare and place not in without:
                rest = {p: n for p, n in kept.items() if p != place}
                kept = rest if self._is_unique(rest.values()) else kept
        said = {p: self._said(n, p < figure.row_names) for p, n in kept.items() if p not in without}
        when = " ".join(said.pop(p) for p in list(said) if is_period(kept[p]))
        row = " ".join(name for p, name in said.items() if p < figure.row_names)
        column = " ".join(name for p, name in said.items() if p >= figure.row_names)
        terse = [row, column, when]
        self.rng.shuffle(terse)
        forms = [f"{column} for {row}", f"{column} of {row}", f"{row} {column}"]
        what = self.rng.choice(forms) if row and column else row or column
        if (
            row
            and not column
            and any(p >= figure.row_names and not is_period(kept[p]) for p in without)
        ):
            what = f"figure for {row}"  # its columns are compared, so the row is no measure
        if what and figure.number.unit == "%" and not RATE.search(what):
            what = self.rng.choice([what, f"percentage of {what}", f"{what} percentage"])
        what = what or self.rng.choice(["amount", "value", "figure"])
        dated = self.rng.choice([f"{what} in {when}", f"{what} for {when}", f"{when} {what}"])
        return dated if when else what, " ".join(terse)

    def _figure(self, figure: Figure) -> Scene:
        it, terse = self._phrases(figure)
        limit = self._limit(figure, figure.number.value * Decimal(self.rng.uniform(0.7, 1.3)))
        scene = Scene({"figure"}, {"it": it, "terse": terse, "x": self._range(figure.cell)})
        scene.fields["t"] = limit
        scene.note(limit=figure.number.value > 0 and not CODE.search(" ".join(figure.names)))
        return scene

    def _limit(self, figure: Figure, near: Decimal) -> str:
        """A round number, with the figure's unit."""
        value, scale = Context(prec=self.rng.choice([1, 2, 2])).plus(near), ""
        value = value.to_integral_value() if figure.number.value % 1 == 0 else value
        if value >= 10**6 and self.rng.random() < 0.8:
            power, scale = (9, " billion") if value >= 10**9 else (6, " million")
            value = value.scaleb(-power)
        unit = figure.number.unit or ""
        symbol = unit if unit in "$£€" and self.rng.random() < 0.7 else ""
        return f"{symbol}{value.normalize():,f}{scale}{'%' * (unit == '%')}"

    def _series(self, series: Series) -> Scene:
        rng, place, members = self.rng, series.place, series.members
        x, y, *more = rng.sample(members, min(3, len(members)))
        ordered = sorted(members, key=lambda member: period_order(member.names[place]))
        x, y = sorted((x, y), key=ordered.index) if series.timed and rng.random() < 0.8 else (x, y)
        values, total = [member.number.value for member in members], series.total
        noun = series.noun or (rng.choice(["category", "item"]) if total else "")
        scene = Scene(holders={f.number.start: self._range(f.labels[place]) for f in members})
        fields = scene.fields
        for figure, cell, name in zip((x, y, *more), "xyz", "abc", strict=False):
            fields[cell] = self._range(figure.number)
            fields[name] = self._said(figure.names[place], series.down)
            fields[name.upper()] = f"{'in' if series.timed else 'for'} {fields[name]}"
        stretch = ordered[ordered.index(x) : ordered.index(y) + 1]
        section = [place - 1] if place and x.names[place - 1].lower() == noun else []
        if section and not self._is_unique(x.names[: place - 1] + x.names[place:]):
            section, noun = [], "group"  # the same rows stand under another heading too
        fields |= {
            "m": self._phrases(x, place, *section, whole=True)[0],
            "xs": self._list(members),
            "stretch": self._list(stretch),
            "total": self._range(total.number) if total else "",
            "t": self._limit(x, rng.choice(sorted(values)[1:])),
            "value": self.table.text(x.cell),
            "noun": noun,
            "nouns": _plural(noun),
        }
        alike = bool(noun) and not series.has_subtotal
        pair = (alike or series.down) and not DERIVED.search(" ".join(x.names + y.names))
        whole = alike and self._is_whole(series) and len(members) <= _MOST_MEMBERS
        onward = pair and series.timed and len(stretch) > 1
        scene.note(
            pair=pair,
            alike=alike,
            three=more and alike,
            all=whole and more,
            many=len(members) > 5,
            untimed=not series.timed,
            onward=onward,
            stretch=whole and len(stretch) > 2,
            more=x.number.value > y.number.value,
            less=x.number.value < y.number.value,
            positive=min(values) > 0,
            limit=min(values) >= 0,
            amounts=x.number.unit != "%",
            adds=alike and _adds(x),
            totalled=total and alike,
            untotalled=not series.totals,
            once=values.count(x.number.value) == 1,
        )
        if whole and series.down:
            self._beside(scene, series)
            self._grouped(scene, series)
        return scene

    def _is_whole(self, series: Series) -> bool:
        """Whether no member is left out for a cell that is empty or not read."""
        if series.down:
            outer = series.members[0].labels[: series.place]
            rows = [row[max(row)] for row in self.table.rows if len(row) > 1]
            rows = [cell for cell in rows if not outer or cell.row_labels[: len(outer)] == outer]
            return bool(series.total) or len(series.members) == sum(not c.total for c in rows)
        alike = (s for s in self.table.series if not s.down and s.noun == series.noun)
        return len(series.members) == max(len(other.members) for other in alike)

    def _beside(self, scene: Scene, series: Series) -> None:
        """Another column of the same rows: a later period, or another measure."""
        rows = [member.cell.row for member in series.members]
        others = [s for s in self.table.series if [m.cell.row for m in s.members] == rows]
        order = period_order(series.members[0].names[-1])
        later = [s for s in others if period_order(s.members[0].names[-1]) > order]
        other = self.rng.choice([s for s in others if s is not series] + 3 * later or [series])
        x, y = series.members[0], other.members[0]
        if other is series or len(x.names) != len(y.names) or not self._is_unique(y.names):
            return
        scene.holders |= {f.number.start: self._range(f.labels[other.place]) for f in other.members}
        scene.fields["ys"] = self._list(other.members)
        scene.fields["n"] = self._phrases(y, other.place, whole=True)[0]
        scene.note(beside=True, other_adds=_adds(y))
        at, *more = [n for n, name in enumerate(x.names) if name != y.names[n]]
        old, new = x.names[at], y.names[at]
        if not more and is_period(old) and is_period(new) and period_order(old) < period_order(new):
            what = self._phrases(x, series.place, at, whole=True)[0]
            span = self.rng.choice([f"from {old} to {new}", f"between {old} and {new}"])
            scene.fields["trend"] = f"in {what} {span}" if len(x.names) > 2 else span
            pairs = zip(series.members, other.members, strict=True)
            gaps = [b.number.value - a.number.value for a, b in pairs]
            least = min(member.number.value for member in series.members + other.members)
            scene.note(later=least > 0, rises=max(gaps) > 0, falls=min(gaps) < 0)

    def _words_column(self, skipped: int | None) -> tuple[int, list[str]]:
        """A random column of short texts, with its text in each record."""
        table, found = self.table, []
        for column in sorted({c for row in table.records for c in row} - {skipped}):
            texts = [table.text(row[column]) if column in row else "" for row in table.records]
            worded = sum(bool(text) and content(text) in ("text", "year") for text in texts)
            short = max(map(len, texts)) <= _LONGEST_TEXT and 0 < len(table.header(column)) < 30
            headers = [table.header(c) for c in table.records[0]]
            if short and 3 * worded > 2 * len(texts) and headers.count(table.header(column)) == 1:
                found.append((column, texts))
        return self.rng.choice(found) if found else (0, [])

    def _grouped(self, scene: Scene, series: Series) -> None:
        column, texts = self._words_column(self.table.key)
        if len(texts) == len(series.members) and _is_category(
            text := self.rng.choice(texts), texts
        ):
            group = [m for m, own in zip(series.members, texts, strict=True) if own == text]
            header = self._said(self.table.header(column))
            scene.fields |= {"group": self._list(group), "g": text, "h": header}
            scene.note(grouped=1 < len(group) < len(texts), named=not series.timed)

    def _record(self, key: int) -> Scene:
        table, (column, texts) = self.table, self._words_column(key)
        text = self.rng.choice(texts or [""])
        if not text or content(text) == "nil" or (len(self.tables) > 1 and not table.header(key)):
            return Scene()
        rows = [row for row, own in zip(table.records, texts, strict=True) if own == text]
        row, keys = self.rng.choice(rows), [table.text(row[key]) for row in table.records]
        name, noun = table.text(row[key]), table.header(key).lower()
        noun = noun if re.fullmatch("[a-z ]{3,}", noun) else ""
        fields = {
            "a": spoken(name, keys, self.rng) if re.search(r"[^\W\d]", name) else f"{noun} {name}",
            "g": text,
            "h": self._said(table.header(column)).lower(),
            "noun": noun,
            "nouns": _plural(noun),
            "cell": self._range(row[column]),
            "key": self._range(row[key]),
            "cells": f"things({self._range(*(own[column] for own in rows))})",
            "keys": f"things({self._range(*(own[key] for own in rows))})",
            "column": f"things({self._range(*(r[column] for r in table.records if column in r))})",
            "everyone": f"things({self._range(*(own[key] for own in table.records))})",
        }
        scene, clear = Scene({"record"}, fields), _is_category(text, texts)
        # `commonest` takes names that end alike for one.
        counts = [n for _, n in Counter(texts).most_common(2)] + [0]
        apart = len({t.split()[-1].lower() for t in texts if t}) == len(set(texts))
        scene.note(single=clear and len(rows) == 1, shared=clear and 1 < len(rows) < len(texts))
        scene.note(few=len(rows) < 5, mode=apart and counts[0] > counts[1] > 0)
        return scene


def _adds(figure: Figure) -> bool:
    return figure.number.unit != "%" and not any(map(RATE.search, figure.names))


def _is_category(text: str, texts: Sequence[str]) -> bool:
    """Whether naming it picks out just the rows that have exactly this text."""
    words = stems(text)
    return len(text) > 1 and bool(words) and all(t == text or not words <= stems(t) for t in texts)


def _plural(noun: str) -> str:
    if not noun or noun.endswith("s") or " of " in noun:
        return noun
    return re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(ch|sh|x)$", r"\1e", noun)) + "s"
