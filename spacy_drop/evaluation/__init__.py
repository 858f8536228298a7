"""Scores and calibrates a pipeline, through the same calls that users make."""
