"""Near misses made from labelled examples, and answerable twins made by the same edits."""
