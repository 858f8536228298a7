"""From an answer, or a formula over bare numbers, to the programs and picks that give it."""
