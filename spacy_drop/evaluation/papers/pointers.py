"""Tables 1 to 4 of the templates paper, on the model-labelled tune questions."""

from collections.abc import Mapping, Sequence
from statistics import fmean, median

from ...datasets import Item
from ...decomposition.templates import Pair, Strategy
from ...metrics.pointers import Pointed, pointer_agreement
from ...registered.pipeline.subquestions import make_algorithm_1, make_rewrite
from ...supervision.pointers.checking import read_labels
from ..scoring import Scored
from .deciding import Worked, subtracted, worked
from .references import read_references, word_f1
from .study import MissingData, Study
from .table import Cell, Table, percent

Written = Sequence[Sequence[str]]
"""For each question, its two subquestions or none."""
_PAPER_POINTERS = {
    "p1": ("p1", 84.0),
    "p2": ("p2", 88.5),
    "p3": ("p3", 98.1),
    "p4": ("p4", 94.9),
    "all four": ("all_four", 73.1),
    "first entity, F1": ("first_f1", 89.0),
    "second entity, F1": ("second_f1", 97.0),
}
_PAPER_COSINES = (0.9959, 1.0, 0.9538, 0.9913, 1.0, 0.9476)
_PAPER_DISTANCES = (0.2266, 0.0, 3.56, 0.6714, 0.0, 4.43)
_PAPER_EM = {"reference": 78.8, "Algorithm 1": 74.4}


def tables(study: Study) -> list[Table]:
    tune, labels = study.split("tune"), study.asset("pointer_labels_for_rules.jsonl")
    questions = {item.id: item.question for item in tune}
    references = read_references(questions, study.asset("reference_subquestions.jsonl"))
    items = study.sample([item for item in tune if item.id in references])
    if not items:
        raise MissingData("no tune question is labelled. Run `spacy project run fetch` on DROP.")
    # One at a time, since labels come in their file's order.
    labelled = [read_labels([item], labels)[0] for item in items]
    results = list(worked(study.nlp, ((item.passage, item.question) for item in items)))
    wanted = [references[item.id] for item in items]
    learned = {name: [_rewritten(d, how) for d in results] for name, how in _strategies().items()}
    return [
        _accuracy([_pointed(i, one) for i, one in zip(items, results, strict=True)], labelled),
        _similarity(learned, wanted),
        _exact_match(items, results, {"reference": wanted, **learned}),
    ]


def _strategies() -> dict[str, Strategy]:
    try:
        return {"Rewrite": make_rewrite(), "Algorithm 1": make_algorithm_1()}
    except OSError as error:
        print(f"Skipped the rows of Algorithm 1: {error}")
        return {"Rewrite": make_rewrite()}


def _pointed(item: Item, one: Worked) -> Pointed:
    """By offsets in the question as it was written, as the labels are."""
    if not (one.work and (pair := _pair(one))):
        return item.question, None
    original = one.work.source.problem.cleaned_question.original
    return item.question, (original(pair[0]), original(pair[1]))


def _rewritten(one: Worked, strategy: Strategy) -> Sequence[str]:
    if not (one.work and (pair := _pair(one))) or pair[0].overlaps(pair[1]):
        return ()
    return strategy(one.work.source.problem.asked, *pair)


def _pair(one: Worked) -> Pair | None:
    if not (one.work and one.work.options):
        return None
    first, second = map(one.work.source.problem.to_question, one.work.options)
    return first, second


def _accuracy(found: Sequence[Pointed], labelled: Sequence[Pointed]) -> Table:
    scores = pointer_agreement(found, labelled)
    return Table(
        "Pointers",
        ("Ours", "Paper"),
        {
            label: (percent([getattr(scores, field)]), theirs)
            for label, (field, theirs) in _PAPER_POINTERS.items()
        },
        f"By word, on {scores.questions} model-labelled tune questions; the paper has 52, labelled "
        "by hand. Both strategies use these pointers. A question that got none counts as wrong.",
    )


def _similarity(learned: Mapping[str, Written], wanted: Written) -> Table:
    rows: dict[str, Sequence[Cell]] = {}
    for name, written in learned.items():
        cells: list[Cell] = []
        for side in (0, 1):
            pairs = zip(written, wanted, strict=True)
            f1 = [word_f1(ours[side], theirs[side]) if ours else 0.0 for ours, theirs in pairs]
            cells += [round(fmean(f1), 3), round(median(f1), 3), round(min(f1), 3)]
        rows[f"{name}, word F1"] = cells
    return Table(
        "Similarity to reference subquestions",
        [f"{side} {measure}" for side in ("q1", "q2") for measure in ("mean", "median", "worst")],
        {**rows, "Paper, cosine": _PAPER_COSINES, "Paper, word mover's distance": _PAPER_DISTANCES},
        "The paper's measures need the GloVe vectors of `en_core_web_lg`, which we do not install. "
        "Ours is word F1, so the figures are not comparable. The references are model-written.",
    )


def _exact_match(
    items: Sequence[Item], results: Sequence[Worked], ways: Mapping[str, Written]
) -> Table:
    rows: dict[str, Sequence[Cell]] = {}
    for name, written in ways.items():
        right = (
            Scored.of(item, subtracted(one, subquestions)).em
            for item, one, subquestions in zip(items, results, written, strict=True)
        )
        rows[name] = (percent(right), _PAPER_EM.get(name))
    scored = [Scored.of(item, one.reasoning) for item, one in zip(items, results, strict=True)]
    return Table(
        "Subtraction by decomposition",
        ("EM", "Paper EM"),
        {**rows, "whole pipeline": (percent(one.em for one in scored), None)},
        f"On the same {len(scored)} questions. All rows but the last read two subquestions and "
        "subtract, as the paper does: no classifier, modules or recursion. MTMSN has 86.5 on the "
        "paper's 52 questions, and NeRd 73.",
    )
