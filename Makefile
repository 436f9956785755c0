PYTHON ?= python3
BIN := .venv/bin
CATALOGUES := webapp/translations

.PHONY: run test bench lint requirements translations

run: .venv/.installed
	@exec $(BIN)/toolcrib serve $(ARGS)

test: .venv/.installed
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

bench: .venv/.installed
	$(BIN)/python -m benchmarks $(ARGS)

lint: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/.installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("Toolcrib needs Python 3.11 or newer: make run PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	@touch $@

# Needs uv. ARGS=--upgrade moves the pins.
requirements:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --no-annotate --quiet \
		--custom-compile-command "make requirements" --output-file requirements.txt $(ARGS)

# Adds new messages to the catalogues, and compiles them. Run it again after translating.
translations: .venv/.installed
	$(BIN)/pybabel -q extract -F $(CATALOGUES)/babel.cfg -k Text -k lazy_gettext --no-location --sort-output \
		-o .venv/messages.pot .
	$(BIN)/pybabel -q update -i .venv/messages.pot -d $(CATALOGUES) --no-fuzzy-matching --ignore-obsolete \
		--ignore-pot-creation-date --no-wrap
	$(BIN)/pybabel compile -d $(CATALOGUES) --statistics
