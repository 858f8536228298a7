"""What is known of an example before it is edited."""

from ...programs.trees import Program
from ...examples import Grounding, TrainingExample, MentionPick
from ...programs.values import Value
from ...problems.problem import Problem, read_problem
from ..replay import replay

DOUBT = -1.0
"""A rival grounding of more weight than this puts the best one in doubt."""
CHOICES = {"larger": "smaller", "earlier": "later", "told_earlier": "told_later"}
CHOICES |= {opposite: name for name, opposite in CHOICES.items()}


def problem_of(example: TrainingExample) -> Problem:
    return read_problem(example.question, example.passage)


def result_of(example: TrainingExample) -> Value | None:
    return replay(example.groundings[0], problem_of(example), example.pointers)


def sure_grounding(example: TrainingExample) -> Grounding | None:
    """The best grounding, if it has no close rival and leaves no pick open."""
    best, *rivals = example.groundings
    unsettled = any(p.drawn or (isinstance(p, MentionPick) and p.free) for p in best.picks)
    return None if unsettled or any(r.weight - best.weight > DOUBT for r in rivals) else best


def is_choice(program: Program) -> bool:
    """For an example with pointers, where a plain span is a comparison that no rule grounded."""
    return program.operation in CHOICES or program.name == "span"
