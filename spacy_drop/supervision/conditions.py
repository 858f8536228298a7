"""Labels the question words that `filter` applies to a set."""

from dataclasses import replace

from ..examples import TrainingExample
from ..mentions import Extent
from ..problems.periods import asked_period
from ..programs.trees import LEAVES


def with_condition(example: TrainingExample) -> TrainingExample:
    """The words are the period, or the one date, that the question names."""
    program, problem = example.groundings[0].tree, example.problem
    if example.condition or not any(LEAVES[leaf].is_list for leaf in program.leaves):
        return example
    dates = [date for date in problem.dates if problem.question.holds(date)]
    alone = len(dates) == 1 and not program.compares and "number" not in program.leaves
    words = asked_period(problem) or (dates[0] if alone else None)
    return replace(example, condition=words and Extent(words.start, words.end))
