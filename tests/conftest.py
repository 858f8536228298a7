from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def nlp():
    """The shipped pipeline."""
    import spacy

    return spacy.load("en_drop_reasoner")


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of a small random SQuAD model, with a tokenizer trained on the smoke fixture."""
    import torch
    from transformers import RobertaConfig, RobertaForQuestionAnswering, RobertaTokenizer

    folder = tmp_path_factory.mktemp("encoder")
    texts = [path.read_text() for path in sorted((ROOT / "assets" / "smoke").iterdir())]
    tokenizer = RobertaTokenizer().train_new_from_iterator(texts, vocab_size=900)
    torch.manual_seed(0)
    config = RobertaConfig(
        vocab_size=len(tokenizer),
        hidden_size=64,
        intermediate_size=128,
        num_hidden_layers=2,
        num_attention_heads=4,
        max_position_embeddings=514,
        pad_token_id=tokenizer.pad_token_id,
    )
    RobertaForQuestionAnswering(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder
