"""Sums up scored answers, overall and by kind."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

from ..datasets import is_subtraction
from ..metrics.calibration import calibration_error, confident_half_accuracy
from ..metrics.squad import squad_f1
from .scoring import Scored

SURE = 0.8
_HEADINGS = {
    "f1": "F1",
    "em": "EM",
    "f1 at 0": "F1 at 0",
    "em at 0": "EM at 0",
}
_Groups = Mapping[str, Sequence[Scored]]


def report(
    scored: Sequence[Scored], threshold: float, tuned_on: frozenset[str] = frozenset()
) -> dict[str, Any]:
    """From answers given with no threshold. Calibration leaves out the passages in `tuned_on`."""
    unseen = [s for s in scored if s.item.passage_id not in tuned_on]
    subsets = {
        "all": scored,
        "without tune passages": unseen if len(unseen) < len(scored) else [],
        "subtraction": [s for s in scored if is_subtraction(s.item)],
    }
    kinds = _grouped(scored, lambda s: s.item.tag)
    types = _grouped(scored, lambda s: s.item.answer_type)
    groups: dict[str, _Groups] = {
        "overall": {name: subset for name, subset in subsets.items() if subset},
        "answer type": types,
        "question type": kinds,
        "program": _grouped(scored, lambda s: s.operation),
    }
    figures: dict[str, Any] = {
        title: {name: _means(own, threshold) for name, own in rows.items()}
        for title, rows in groups.items()
    }
    figures["declining"] = {
        name: _declining([one.guarded(threshold) for one in own])
        for name, own in {"all": scored, **(kinds or types)}.items()
    }
    figures["confidence"] = {"threshold": threshold, **_calibration(unseen)}
    return figures


def mean_squad_f1(scored: Sequence[Scored]) -> float:
    """As a percentage, for `doc._.answer` as one string."""
    scores = (
        squad_f1(", ".join(s.reasoning.parts), map(" ".join, s.item.answers or [()]))
        for s in scored
    )
    return round(100 * fmean(scores), 2)


def tables(figures: Mapping[str, Mapping[str, Any]]) -> str:
    blocks = []
    for title, rows in figures.items():
        first = next(iter(rows.values()), None)
        if isinstance(first, Mapping):
            widths = [max(len(name), 5) + 2 for name in first]
            lines = {title: [_HEADINGS.get(name, str(name)) for name in first]}
            lines |= {f"  {name}": [*map(_shown, row.values())] for name, row in rows.items()}
            blocks.append(
                [f"{name:<24}{''.join(map(str.rjust, own, widths))}" for name, own in lines.items()]
            )
        elif rows:
            blocks.append([f"{name}: {value}" for name, value in rows.items()])
    return "\n\n".join(map("\n".join, blocks))


def _shown(figure: float | None) -> str:
    return "-" if figure is None else f"{figure:.1f}" if isinstance(figure, float) else str(figure)


def _grouped(scored: Sequence[Scored], key: Callable[[Scored], str | None]) -> _Groups:
    groups = defaultdict(list)
    for one in scored:
        if name := key(one):
            groups[name].append(one)
    return {name: groups[name] for name in sorted(groups, key=lambda n: -len(groups[n]))}


def _means(scored: Sequence[Scored], threshold: float) -> dict[str, float | None]:
    guarded = [one.guarded(threshold) for one in scored]
    return {
        "questions": len(scored),
        **{m: _percent(getattr(s, m) for s in guarded) for m in ("f1", "em", "strict", "right")},
        **{f"{m} at 0": _percent(getattr(s, m) for s in scored) for m in ("f1", "em", "right")},
    }


def _declining(guarded: Sequence[Scored]) -> dict[str, float | None]:
    unanswerable = [one for one in guarded if not one.item.answers]
    given = [one for one in guarded if not one.reasoning.declined]
    sure = [one for one in given if one.reasoning.confidence >= SURE]
    return {
        "unanswerable": len(unanswerable),
        "% declined": _percent(one.right for one in unanswerable),
        "given": len(given),
        "% right": _percent(one.right for one in given),
        "sure": len(sure),
        "sure and right": sum(one.right for one in sure),
    }


def _calibration(scored: Sequence[Scored]) -> dict[str, float]:
    given = [one for one in scored if not one.reasoning.declined]
    if not given:
        return {}
    sure, right = [one.reasoning.confidence for one in given], [one.right for one in given]
    return {
        "calibration error": round(calibration_error(sure, right), 4),
        "right in the more confident half": round(100 * confident_half_accuracy(sure, right), 2),
    }


def _percent(values: Iterable[float]) -> float | None:
    listed = list(values)
    return round(100 * fmean(listed), 2) if listed else None
