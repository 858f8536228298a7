"""The factory of `drop_reader`, with its settings."""

from spacy.language import Language
from spacy.pipeline import Pipe

MAX_PASSAGE, MAX_QUESTION = 1_000_000, 1_000


@Language.factory(
    "drop_reader",
    default_config={"max_passage": MAX_PASSAGE, "max_question": MAX_QUESTION, "extensions": {}},
    assigns=["doc._.question"],
)
def make_reader(
    nlp: Language, name: str, max_passage: int, max_question: int, extensions: dict[str, str]
) -> Pipe:
    from ...pipeline.reader import DropReader

    return DropReader(name, max_passage, max_question, extensions)
