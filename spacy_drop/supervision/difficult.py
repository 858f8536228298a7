"""The documents' questions that are slowest to be learnt, for a mix to show more often."""

from collections.abc import Iterable, Iterator

from ..examples import TrainingExample

_STRESSED = ("count", "time_between", "date_")


def several_steps(examples: Iterable[TrainingExample]) -> Iterator[TrainingExample]:
    """Those of two operations or more, counts, and arithmetic on dates and times."""
    for example in examples:
        program = example.groundings[0].program
        if program.count("(") > 1 or program.startswith(_STRESSED):
            yield example
