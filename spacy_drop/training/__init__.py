"""Fetching, converting, training, evaluating and packaging."""
