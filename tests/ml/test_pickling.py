"""The pipeline in other processes."""

from multiprocessing.reduction import ForkingPickler

import pytest

TEXT = "The mill sold 40 sacks in May and 15 in June. Ada and Ben work there. What was the total?"


def test_no_weight_goes_through_shared_memory(load_small, release):
    name = str(release / "finetuned" / "drop_encoder" / "base")
    nlp = load_small(span_qa__reader={"@misc": "spacy_drop.HuggingFaceReader.v1", "name": name})
    copy = ForkingPickler.loads(ForkingPickler.dumps(nlp))
    heads = [pipe.model.network for _, pipe in copy.pipeline if hasattr(pipe, "model")]
    networks = [*heads, copy.get_pipe("span_qa").reader.model]
    assert not any(weight.is_shared() for network in networks for weight in network.parameters())
    assert copy(TEXT)._.reasoning == nlp(TEXT)._.reasoning
    encoder = copy.get_pipe("drop_encoder").model
    assert encoder.plain.network.base is encoder.network.base


@pytest.mark.parametrize("method", ["fork", "forkserver", "spawn"])
def test_two_processes_after_the_parent_has_answered(python, method):
    script = """
import multiprocessing, sys, spacy
multiprocessing.set_start_method(sys.argv[1])
nlp = spacy.load("en_drop_reasoner")
docs = [nlp(sys.argv[2]), *nlp.pipe([sys.argv[2]] * 3, n_process=2, batch_size=1)]
print(*(f"{doc._.answer}:{len(doc.spans['drop_evidence'])}" for doc in docs))
"""
    text = "It shipped 412 pallets in June and 367 in July. How many more in June than in July?"
    result = python(script, method, text)
    assert result.stdout == "45:2 45:2 45:2 45:2\n", result.stderr
