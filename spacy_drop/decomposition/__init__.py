"""The templates paper's decomposition: a question is rewritten as single-span subquestions."""
