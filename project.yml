title: "spacy_drop"
description: >
  Trains `en_drop_reasoner`. Set a variable after the folder, as in
  `spacy project run all . --vars.gpu 0 --vars.config configs/gpu.cfg`. See docs/training.md.

vars:
  gpu: -1
  # For `refine`. 0 is one a core, up to 4, or one in all with a GPU, which many can share.
  processes: 0
  config: "configs/cpu.cfg"
  # A local folder of data. If empty, the data sets are downloaded.
  data: ""
  work: "work"
  # Training steps, or 0 for the config's.
  steps: 0
  written: "assets/written"
  # How many tables get questions made by rule.
  tables: 8750
  # A folder of more files named *tune.json*, on which the confidence is fitted.
  tune: "assets"

workflows:
  all: [fetch, convert, generate, train, calibrate, evaluate, package]
  shipped: [fetch, convert, generate, train, refine, evaluate, package]
  smoke: [smoke-all]

# Brackets go around a path, since spaCy's runner keeps quotes on Windows.
commands:
  - name: fetch
    help: "Download the data, or take it from vars.data"
    script:
      - "python -m spacy_drop.cli.step fetch [${vars.work}/data] [--source=${vars.data}] --overwrite"
    deps: [assets/tune_passages.txt, spacy_drop/training/sources.py, spacy_drop/training/splits.py]
    outputs: ["${vars.work}/data"]

  - name: convert
    help: "Search for the programs that reach each answer"
    script:
      - "python -m spacy_drop.cli.step convert [${vars.work}/data] [${vars.work}/corpus] --grounded assets/grounded --overwrite"
    deps: ["${vars.work}/data", assets/grounded, spacy_drop/text, spacy_drop/programs, spacy_drop/supervision]
    outputs: ["${vars.work}/corpus/drop.jsonl", "${vars.work}/corpus/squad.jsonl", "${vars.work}/corpus/grounded.jsonl"]

  - name: generate
    help: "Check the written examples, and make more by rule"
    script:
      - "python -m spacy_drop.cli.step generate [${vars.written}] [${vars.work}/corpus] --data [${vars.work}/data] --tables ${vars.tables} --overwrite"
    deps: ["${vars.written}", spacy_drop/text, spacy_drop/programs, "${vars.work}/corpus/drop.jsonl", spacy_drop/supervision]
    outputs: ["${vars.work}/corpus/written.jsonl", "${vars.work}/corpus/buried.jsonl", "${vars.work}/corpus/unrelated.jsonl"]

  - name: train
    help: "Train, or resume training"
    script:
      - "python -m spacy_drop.cli.step train [${vars.config}] [${vars.work}/training] --gpu ${vars.gpu} --set [paths.train=${vars.work}/corpus] --set [paths.dev=${vars.work}/data/tune.json] --steps ${vars.steps}"
    # Keep vars.config away from the other variable: interpolation would join the two items.
    deps: ["${vars.work}/corpus", spacy_drop/nn, "${vars.config}", spacy_drop/ml, spacy_drop/pipeline, spacy_drop/training]
    outputs: ["${vars.work}/training/model"]

  - name: calibrate
    help: "Fit the confidence on the tune files"
    script:
      - "python -m spacy_drop.cli.step calibrate [${vars.work}/training/model] [${vars.work}/model] [${vars.work}/data] [${vars.tune}] --limit 600 --gpu ${vars.gpu} --overwrite"
    deps: ["${vars.work}/training/model", spacy_drop, "${vars.tune}"]
    outputs: ["${vars.work}/model"]

  - name: refine
    help: "Train on from the weights of configs/cpu.cfg with configs/long.cfg and then configs/steps.cfg, average those two, and fit the confidence"
    script:
      - "python -m spacy_drop.cli.step train configs/long.cfg [${vars.work}/refining] --start-from [${vars.work}/training/model] --gpu ${vars.gpu} --processes ${vars.processes} --set [paths.train=${vars.work}/corpus] --set [paths.dev=${vars.work}/data/tune.json] --steps ${vars.steps}"
      - "python -m spacy_drop.cli.step train configs/steps.cfg [${vars.work}/finishing] --start-from [${vars.work}/refining/model] --gpu ${vars.gpu} --processes ${vars.processes} --set [paths.train=${vars.work}/corpus] --set [paths.dev=${vars.work}/data/tune.json] --steps ${vars.steps}"
      - "python -m spacy_drop.cli.step average [${vars.work}/refining/model] [${vars.work}/finishing/model] [${vars.work}/averaged] --overwrite"
      - "python -m spacy_drop.cli.step calibrate [${vars.work}/averaged] [${vars.work}/model] [${vars.work}/data] [${vars.tune}] --limit 300 --gpu ${vars.gpu} --overwrite"
    deps: ["${vars.work}/training/model", configs/long.cfg, configs/steps.cfg, "${vars.work}/corpus", spacy_drop, "${vars.tune}"]
    outputs: ["${vars.work}/model"]

  - name: evaluate
    help: "Score the dev split"
    script:
      - "python -m spacy_drop.cli.step evaluate [${vars.work}/data/dev.json] --model [${vars.work}/model] --tune [${vars.work}/data/tune.json] --output [${vars.work}/evaluation] --gpu ${vars.gpu} --overwrite"
    deps: ["${vars.work}/model", "${vars.work}/data/dev.json", spacy_drop]
    outputs: ["${vars.work}/evaluation/scores.json"]

  - name: package
    help: "Build a wheel with the trained pipeline"
    script:
      - "python -m spacy_drop.cli.step package [${vars.work}/model] [${vars.work}/dist] --overwrite"
    deps: ["${vars.work}/model", pyproject.toml, spacy_drop]
    outputs: ["${vars.work}/dist"]

  - name: papers
    help: "Write both papers' tables for the shipped pipeline, with six short training runs"
    script:
      - "python -m spacy_drop.cli.step papers [${vars.work}/papers] [--data=${vars.data}] --work [${vars.work}] --config [${vars.config}] --gpu ${vars.gpu}"
    outputs: ["${vars.work}/papers"]
    # Its data is optional, so cannot be in `deps`. It keeps its finished runs itself.
    no_skip: true

  - name: smoke-all
    help: "Run every step of `all` on a tiny fixture"
    script:
      - "python -m spacy_drop.cli.step project run all . --vars.work [${vars.work}/smoke] --vars.data assets/smoke --vars.written assets/smoke --vars.tune assets/smoke/tune --vars.tables 18 --vars.steps 2 --vars.config [${vars.config}] --vars.gpu ${vars.gpu}"
    deps: [assets/smoke, spacy_drop]
    outputs: ["${vars.work}/smoke/dist"]
