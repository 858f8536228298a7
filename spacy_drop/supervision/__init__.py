"""Training labels, made by rule. Nothing here runs when a question is answered."""
