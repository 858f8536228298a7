"""Examples on tables: from HiTab's formulas, by search in WikiTableQuestions, and by rule."""
