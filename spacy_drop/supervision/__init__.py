"""Training examples, made by rule. Nothing here runs when a question is answered.

Data sets, whose answers come without programs. `sources` lists them:

- `drop`: a search among the programs that the wording allows (`cues`). `pointers` marks the two
  things compared.
- `reports` (TAT-QA and FinQA), `word_problems` (GSM8K) and `squad`.
- `tabular`: HiTab, WikiTableQuestions, and questions made by rule on real tables.
- `search`: from any numeric answer to the programs that give it.

`written` reads and checks the model-written examples in `assets/`, which come with their programs.

Examples made from other examples: `edits`, `misses`, `burying` and `unrelated`.

For fine-tuning: `rows` labels a user's own, and `rehearsal` is mixed in with them.
"""
