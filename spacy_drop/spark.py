"""Answers the questions of a Spark DataFrame. It needs the `spark` extra."""

import json
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

import pyarrow as pa
from pyspark import TaskContext
from pyspark.sql import DataFrame, functions, types

from .files.answering import Answerer, Pair, answer_pairs, answerer
from .files.results import Result, result_of
from .records import Reasoning

_COLUMNS = {
    "answer": (pa.string(), types.StringType()),
    "confidence": (pa.float64(), types.DoubleType()),
    "declined": (pa.string(), types.StringType()),
    "steps": (pa.string(), types.StringType()),
    "error": (pa.string(), types.StringType()),
}


def add_answers(
    frame: DataFrame,
    *,
    passage: str = "passage",
    question: str = "question",
    model: str | Path = "en_drop_reasoner",
    prefix: str = "",
) -> DataFrame:
    """`frame` with the columns answer, confidence, declined, steps (as JSON) and error.

    `model` is a pipeline's name, or a folder that every executor can read. `prefix` is put
    before the new columns' names.
    """
    inputs = [_text_column(frame, name) for name in (passage, question)]
    added = [prefix + name for name in _COLUMNS]
    if taken := sorted({name.lower() for name in frame.columns} & {n.lower() for n in added}):
        raise ValueError(
            f"The DataFrame has a column {taken[0]!r} already. Give the new ones a prefix, "
            'as in prefix="drop_".'
        )
    fields = [types.StructField(name, kind) for name, (_, kind) in _COLUMNS.items()]

    def answer(batches: Iterator[tuple[pa.Array, pa.Array]]) -> Iterator[pa.Array]:
        return map(partial(_answered, _answerer(str(model))), batches)

    udf = functions.arrow_udf(answer, types.StructType(fields))  # type: ignore[call-overload]
    # Spark would otherwise be free to run it again for a filter on one of its columns.
    udf = udf.asNondeterministic()
    packed = f"{prefix}spacy_drop"
    columns = {prefix + name: functions.col(_quoted(packed))[name] for name in _COLUMNS}
    return frame.withColumn(packed, udf(*inputs)).withColumns(columns).drop(packed)


def _text_column(frame: DataFrame, name: str) -> str:
    fields = {field.name.lower(): field for field in frame.schema}
    if (field := fields.get(name.lower())) is None:
        raise ValueError(
            f"The DataFrame has no column {name!r}, only {', '.join(frame.columns)}. "
            "Name yours with passage=... and question=..."
        )
    if not isinstance(field.dataType, types.StringType):
        raise TypeError(f"The column {name!r} holds {field.dataType.simpleString()}, not strings.")
    return _quoted(field.name)


def _quoted(name: str) -> str:
    return "`{}`".format(name.replace("`", "``"))


@cache
def _answerer(model: str) -> Answerer:
    """Once for each Python worker, which Spark keeps from task to task."""
    import spacy
    import torch

    task = TaskContext.get()
    torch.set_num_threads(task.cpus() if task else 1)
    return answerer(spacy.load(model))


def _answered(answer: Answerer, batch: tuple[pa.Array, pa.Array]) -> pa.Array:
    # As bytes, since Spark lets invalid UTF-8 into a string column, and that is one row's fault.
    raw = zip(*(column.cast(pa.large_binary()).to_pylist() for column in batch), strict=True)
    rows = [_decoded(*row) for row in raw]
    outcomes = iter(answer_pairs([row for row in rows if not isinstance(row, str)], answer))
    layout = pa.struct([(name, kind) for name, (kind, _) in _COLUMNS.items()])
    return pa.array([_result(r if isinstance(r, str) else next(outcomes)) for r in rows], layout)


def _decoded(passage: bytes | None, question: bytes | None) -> Pair | str:
    """The row's text, or why it has none."""
    if passage is None or question is None:
        return f"The {'passage' if passage is None else 'question'} is null."
    try:
        return passage.decode(), question.decode()
    except UnicodeDecodeError as error:
        return f"UnicodeDecodeError: {error}"


def _result(outcome: Reasoning | str) -> Result:
    result = result_of(outcome)
    steps = None if result["error"] else json.dumps(result["steps"], ensure_ascii=False)
    return {name: result[name] for name in _COLUMNS} | {"steps": steps}
