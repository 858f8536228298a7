from spacy_drop.supervision.rehearsal import SAMPLE, rehearsal_examples


def test_the_sample_checks_out_and_has_tables_programs_and_declines():
    examples = list(rehearsal_examples())
    assert len(examples) > 0.98 * SAMPLE.read_text(encoding="utf8").count("\nQ ")
    assert len({example.groundings[0].program for example in examples}) > 100
    assert any(example.unmatched for example in examples)
    assert any(s.cells for example in examples for s in example.problem.document.segments)
