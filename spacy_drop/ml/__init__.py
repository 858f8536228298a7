"""Thinc models around the networks, and the only code that touches spacy-transformers."""
