"""What spaCy's entry points cost a program that does not use us."""


def test_a_blank_pipeline_imports_none_of_ours(python):
    result = python("import sys, spacy; spacy.blank('en'); print(*sys.modules)")
    modules = result.stdout.split()
    assert "spacy_drop.registered" in modules, result.stderr
    ours = (f"spacy_drop.{name}" for name in ("pipeline", "ml", "nn", "programs", "text"))
    assert not {*ours, "onnx", "onnxruntime", "bm25s"}.intersection(modules)
