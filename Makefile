PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test quick lint parser

demo: .venv/ready
	$(BIN)/spacy-drop ask "How many more pallets did it ship in June than in July?" \
		--passage "The depot shipped 412 pallets in June and 367 in July."

test: .venv/ready
	$(BIN)/pytest

quick: .venv/ready
	$(BIN)/pytest -q -m "not slow"

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# en_core_web_sm, from conda-forge. Without it, the tests that need a parser are skipped.
parser: .venv/ready
	$(BIN)/python -c "import en_core_web_sm" 2>/dev/null || ( \
		micromamba create -q -y -p "$(CURDIR)/.venv/parser" --no-deps -c conda-forge spacy-model-en_core_web_sm && \
		find .venv/parser -maxdepth 4 -name "en_core_web_sm*" -type d -prune -exec \
			cp -r {} "$$($(BIN)/python -c "import sysconfig; print(sysconfig.get_path('purelib'))")" \; )

.venv/ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet --editable ".[dev,documents,spark]"
	touch $@
