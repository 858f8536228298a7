"""Typed programs: their operations, their grammar and their exact evaluation."""
