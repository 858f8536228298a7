"""The factory of `subq_generator`, with its settings."""

from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.util import registry

if TYPE_CHECKING:
    from ...decomposition.templates import Strategy


@registry.misc("spacy_drop.Rewrite.v1")
def make_rewrite() -> "Strategy":
    from ...decomposition.subquestions import rewrite

    return rewrite


@registry.misc("spacy_drop.Algorithm1.v1")
def make_algorithm_1(parser: str = "en_core_web_sm") -> "Strategy":
    from ...pipeline.subquestions import Algorithm1

    return Algorithm1(parser)


@Language.factory(
    "subq_generator",
    default_config={
        "strategy": {"@misc": "spacy_drop.Rewrite.v1"},
        "templates": None,
        "max_depth": 2,
    },
    requires=["doc._.template"],
    assigns=["doc._.subquestions"],
)
def make_subquestion_generator(
    nlp: Language, name: str, strategy: Any, templates: Any, max_depth: int
) -> Pipe:
    from ...decomposition.templates import Template
    from ...pipeline.subquestions import SubquestionGenerator

    if max_depth < 0:
        raise ValueError(f"The max_depth of {name} must be 0 or more, not {max_depth}.")
    if not isinstance(templates, list | tuple):
        templates = [] if templates is None else [templates]
    if not all(isinstance(template, Template) for template in templates):
        raise TypeError(
            f'The templates of {name} must be {{"@misc": NAME}}, for a registered function that '
            f"gives a spacy_drop.Template or a list of them, not {templates!r}."
        )
    if len({template.name for template in templates}) < len(templates):
        raise ValueError(f"Two templates of {name} have the same name. Rename one.")
    return SubquestionGenerator(name, strategy, templates, max_depth)
