"""The tuned CPU path: its agreement with plain torch, and its cache."""

import hashlib
import os
import subprocess
import sys

import huggingface_hub.constants
import pytest
import spacy
import torch

import spacy_drop
from spacy_drop.problems.problem import read_problem
from spacy_drop.registered.models import build_pair_encoder

pytestmark = pytest.mark.slow
PASSAGE = "The ferry carried 318 cars in May, 402 in June and 277 in July. It was built in 1987."
QUESTIONS = [
    "How many more cars did it carry in June than in July?",
    "How many cars did it carry in total?",
    "When was the ferry built?",
    "Did it carry more cars in May or June?",
]
PROBLEM = read_problem(QUESTIONS[0], PASSAGE)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("the cache is moved by XDG_CACHE_HOME")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "spacy_drop"


def encoder(folder, seed=0, **settings):
    torch.manual_seed(seed)
    model = build_pair_encoder(str(folder), rank=4, **settings)
    model.load()
    for weight in model.network.trained.parameters():
        torch.nn.init.normal_(weight, std=0.05)
    return model


def states(model):
    return model.predict([PROBLEM])[0].hidden


def test_the_shipped_pipeline_answers_alike_on_both_paths(nlp):
    plain = spacy.load("en_drop_reasoner", config={"components.drop_encoder.model.fast": False})
    answers = (spacy_drop.ask(pipeline, PASSAGE, QUESTIONS) for pipeline in (nlp, plain))
    for tuned, exact in zip(*answers, strict=True):
        assert tuned._.answer == exact._.answer is not None
        assert tuned._.reasoning.confidence == pytest.approx(exact._.reasoning.confidence, abs=0.1)


def test_the_graph_is_the_same_whatever_number_of_threads_built_it(python, cache):
    script = "import spacy; spacy.load('en_drop_reasoner')('Ada sold 4 hats. How many hats?')"
    hub, graphs = huggingface_hub.constants.HF_HUB_CACHE, set()
    for threads in (1, 2):
        python(script, OMP_NUM_THREADS=threads, HF_HUB_CACHE=hub).check_returncode()
        (graph,) = cache.glob("*.graph")
        graphs.add(hashlib.sha256(graph.read_bytes()).hexdigest())
        graph.unlink()
    assert len(graphs) == 1


def test_an_answer_does_not_depend_on_its_neighbours(nlp):
    together = spacy_drop.ask(nlp, PASSAGE, QUESTIONS)
    alone = [spacy_drop.ask(nlp, PASSAGE, [question])[0] for question in QUESTIONS]
    assert [doc._.reasoning for doc in together] == [doc._.reasoning for doc in alone]


def test_the_graph_holds_the_adapters_and_the_hints(tiny_encoder, cache):
    plain, other = (states(encoder(tiny_encoder, seed, fast=False)) for seed in (0, 1))
    assert (states(encoder(tiny_encoder)) - plain).norm() < 0.05 * (other - plain).norm()


def test_a_bert_encoder_is_compiled_too(tmp_path, cache):
    from transformers import BertConfig, BertForQuestionAnswering, BertTokenizer

    tokenizer = BertTokenizer().train_new_from_iterator([PASSAGE, *QUESTIONS], vocab_size=150)
    sizes = {"hidden_size": 64, "intermediate_size": 128, "num_attention_heads": 4}
    torch.manual_seed(0)
    config = BertConfig(vocab_size=len(tokenizer), num_hidden_layers=2, **sizes)
    BertForQuestionAnswering(config).save_pretrained(tmp_path / "bert")
    tokenizer.save_pretrained(tmp_path / "bert")
    plain = states(encoder(tmp_path / "bert", fast=False))
    assert (states(encoder(tmp_path / "bert")) - plain).norm() < 0.02 * plain.norm()


@pytest.mark.parametrize("fast", [True, False])
def test_a_plain_reading_owes_nothing_to_the_trained_weights(tiny_encoder, cache, fast):
    first, second = (encoder(tiny_encoder, seed, fast=fast) for seed in (0, 1))
    assert not torch.equal(states(first), states(second))
    assert torch.equal(first.read_plainly(PROBLEM), second.read_plainly(PROBLEM))


def test_new_weights_get_a_new_graph(tiny_encoder, cache):
    model = encoder(tiny_encoder)
    before = states(model)
    tuned = encoder(tiny_encoder, seed=1)
    model.network.trained.load_state_dict(tuned.network.trained.state_dict())
    assert not torch.equal(states(model), before)
    assert torch.equal(states(model), states(tuned))
    assert len(list(cache.iterdir())) == 2


def test_a_cached_graph_is_used_again_and_old_ones_are_dropped(tiny_encoder, cache):
    states(encoder(tiny_encoder))
    (graph,) = cache.iterdir()
    inode = graph.stat().st_ino
    os.utime(graph, (1, 1))
    states(encoder(tiny_encoder))
    assert (graph.stat().st_ino, graph.stat().st_mtime) == (inode, 1)
    for seed in range(1, 5):
        states(encoder(tiny_encoder, seed))
    assert len(list(cache.iterdir())) == 4
    assert not graph.exists()


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:999], lambda b: b[:-9] + b"0" * 9])
def test_a_damaged_graph_is_built_again(tiny_encoder, cache, damage):
    expected = states(encoder(tiny_encoder))
    (graph,) = cache.iterdir()
    whole = graph.read_bytes()
    graph.write_bytes(damage(whole))
    assert torch.equal(states(encoder(tiny_encoder)), expected)
    assert graph.read_bytes() == whole


def test_it_works_where_no_cache_can_be_written(tiny_encoder, cache):
    expected = states(encoder(tiny_encoder))
    cache.rename(cache.with_name("moved"))
    cache.write_text("A file in the folder's place stops root too, as permissions would not.")
    assert torch.equal(states(encoder(tiny_encoder)), expected)


def test_two_processes_can_start_at_once(tiny_encoder, cache):
    script = f"""
import sys, torch
from spacy_drop.registered.models import build_pair_encoder
from spacy_drop.problems.problem import read_problem
torch.manual_seed(0)
model = build_pair_encoder({str(tiny_encoder)!r}, rank=4)
model.load()
print(flush=True), input()
print(model.predict([read_problem("Who?", "Ann left.")])[0].hidden[0].tolist())
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    both = [subprocess.Popen([sys.executable, "-c", script], **pipes) for _ in range(2)]
    for process in both:
        process.stdout.readline()
    for process in both:
        print(file=process.stdin, flush=True)
    first, second = (process.communicate()[0] for process in both)
    assert [process.returncode for process in both] == [0, 0]
    assert first == second != ""
    assert [path.suffix for path in cache.iterdir()] == [".graph"]


def test_answering_leaves_no_telemetry_under_a_new_home(python, release, tmp_path):
    script = """
import sys, spacy
nlp = spacy.load(sys.argv[1], config={"components.drop_encoder.model.fast": True})
print(nlp("It sold 40. How many?")._.reasoning is None, "onnxruntime" in sys.modules)
"""
    unset = dict.fromkeys(("XDG_CACHE_HOME", "ORT_DISABLE_TELEMETRY", "CI"))
    result = python(script, release / "finetuned", HOME=tmp_path, **unset)
    assert result.stdout == "False True\n", result.stderr
    assert {path.suffix for path in tmp_path.rglob("*") if path.is_file()} == {".graph"}
