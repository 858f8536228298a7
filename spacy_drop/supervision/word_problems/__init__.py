"""Examples from GSM8K: each problem as one program, and its early steps as questions."""
