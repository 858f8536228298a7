"""On a real Spark cluster of two executors, bound to the loopback address."""

import json
import os
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import spacy_drop

pyspark = pytest.importorskip("pyspark")
from pyspark.sql import SparkSession, functions  # noqa: E402

from spacy_drop.spark import add_answers  # noqa: E402

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("java"), reason="needs Java")]
QUESTIONS = ["How many more came in June than in July?", "How many came in total?"]
ROWS = [
    (n, f"The hostel had {200 + 7 * n} guests in June and {90 + n} in July.", QUESTIONS[n % 2])
    for n in range(24)
]
SCHEMA = "id int, passage string, question string"


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {
            "SPARK_HOME": str(Path(pyspark.__file__).parent),
            "SPARK_SCALA_VERSION": "2.13",
            "SPARK_LOCAL_IP": "127.0.0.1",
            "SPARK_LOCAL_HOSTNAME": "127.0.0.1",
            "PYSPARK_PYTHON": sys.executable,
        }.items():
            patch.setenv(name, value)
        settings = {
            "spark.driver.host": "127.0.0.1",
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
            "spark.sql.execution.arrow.maxRecordsPerBatch": "2",
        }
        session = SparkSession.builder.master("local-cluster[2,1,1024]").config(map=settings)
        with session.getOrCreate() as started:
            yield started


def executors():
    """Only descendants of this process, so only those that these tests started."""
    children = psutil.Process().children(recursive=True)
    return [p for p in children if p.status() != psutil.STATUS_ZOMBIE and is_executor(p)]


def is_executor(process):
    return "org.apache.spark.executor.CoarseGrainedExecutorBackend" in process.cmdline()


def assert_as_from_pipe(rows, nlp):
    assert sorted(row.id for row in rows) == [n for n, _, _ in ROWS]
    for row in rows:
        (doc,) = spacy_drop.ask(nlp, row.passage, [row.question])
        assert (row.answer, row.error) == (doc._.answer, None)
        assert row.confidence == pytest.approx(doc._.reasoning.confidence, abs=0.01)
        assert json.loads(row.steps) == doc._.reasoning.to_dict()["steps"]


def test_the_results_are_those_of_the_pipeline(spark, nlp):
    frame = add_answers(spark.createDataFrame(ROWS, SCHEMA).repartition(4))
    added = ["answer", "confidence", "declined", "steps", "error"]
    assert frame.columns == ["id", "passage", "question", *added]
    assert_as_from_pipe(frame.collect(), nlp)
    assert len(executors()) == 2


def test_a_bad_row_gets_an_error_and_fails_no_job(spark):
    _, passage, question = ROWS[0]
    texts = [None, b"caf\xe9", b"", passage.encode()]
    frame = spark.createDataFrame([(text, question) for text in texts], "raw binary, Q string")
    frame = frame.withColumn("the.text", functions.col("raw").cast("string"))
    answered = add_answers(frame, passage="the.text", question="q", prefix="drop_")
    null, broken, empty, good = answered.drop("the.text").collect()
    assert (null.drop_answer, null.drop_error) == (None, "The passage is null.")
    assert "UnicodeDecodeError" in broken.drop_error
    assert (empty.drop_declined, empty.drop_error) == ("The passage is empty.", None)
    assert (good.drop_answer, good.drop_error) == ("110", None)


def test_wrong_columns_are_refused_before_any_job(spark):
    frame = spark.createDataFrame(ROWS, SCHEMA)
    with pytest.raises(ValueError, match="no column 'text'"):
        add_answers(frame, passage="text")
    with pytest.raises(TypeError, match="holds int"):
        add_answers(frame, question="id")
    with pytest.raises(ValueError, match="prefix"):
        add_answers(frame.withColumn("Answer", functions.lit("")))


def test_no_row_is_lost_when_an_executor_is_killed(spark, nlp, tmp_path):
    """It also answers from a saved folder, as a cluster with no network would."""
    nlp.to_disk(tmp_path / "model")
    held, released = tmp_path / "held", tmp_path / "released"

    def hold(batches):
        for number, batch in enumerate(batches):
            yield batch
            if number == 1 and not released.exists():
                (tmp_path / str(os.getpid())).write_text(str(os.getpid()))
                (tmp_path / str(os.getpid())).replace(held)
                while not released.exists():
                    time.sleep(0.05)

    frame = spark.createDataFrame(ROWS, SCHEMA).repartition(2)
    frame = add_answers(frame, model=tmp_path / "model")
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(frame.mapInArrow(hold, frame.schema).collect)
        try:
            while not held.exists() and not job.done():
                time.sleep(0.05)
            ancestors = psutil.Process(int(held.read_text())).parents()
            (victim,) = [process for process in executors() if process in ancestors]
            victim.kill()
        finally:
            released.touch()
        assert_as_from_pipe(job.result(), nlp)
    assert victim not in executors()
