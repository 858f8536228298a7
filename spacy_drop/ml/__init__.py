"""Thinc models around the networks, and the code that runs the encoder."""
