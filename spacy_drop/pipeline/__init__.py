"""The spaCy components. Their factories and settings are in `spacy_drop.registered`."""
