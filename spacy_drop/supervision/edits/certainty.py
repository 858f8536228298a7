"""What is known of an example before it is edited."""

from ...examples import Grounding, TrainingExample
from ...programs.trees import Program
from ...programs.values import Value

DOUBT = -1.0
"""A rival grounding of more weight than this puts the best one in doubt."""
CHOICES = {"larger": "smaller", "earlier": "later", "told_earlier": "told_later"}
CHOICES |= {opposite: name for name, opposite in CHOICES.items()}


def result_of(example: TrainingExample) -> Value | None:
    return example.groundings[0].replay(example.problem, example.pointers).value


def sure_grounding(example: TrainingExample) -> Grounding | None:
    """The best grounding, if it has no close rival and leaves no pick open."""
    best, *rivals = example.groundings
    unsettled = any(p.drawn or p.free for p in best.picks)
    return None if unsettled or any(r.weight - best.weight > DOUBT for r in rivals) else best


def is_choice(program: Program) -> bool:
    """For an example with pointers, where a plain span is a comparison that no rule grounded."""
    return program.operation in CHOICES or program.name == "span"
