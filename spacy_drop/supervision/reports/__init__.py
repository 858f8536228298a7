"""Labels questions on annual reports: TAT-QA's and FinQA's."""

from .labelling import report_example

__all__ = ["report_example"]
