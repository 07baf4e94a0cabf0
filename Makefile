PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
AXE := $(VENV)/node_modules/axe-core/axe.min.js
JOBS ?= auto
# Work stealing keeps a file's tests together, so they share its browser or server.
PYTEST := $(BIN)/pytest --numprocesses=$(JOBS) --dist=worksteal

.PHONY: demo test-quick test test-all test-exhaustive lint messages matrix bench

demo: $(VENV)/.core
	$(BIN)/grader batch examples/class --out build/demo

test-quick: $(VENV)/.dev
	$(PYTEST) --tier=quick

test: $(VENV)/.dev
	$(PYTEST) --tier=quick --tier=standard

test-all: $(VENV)/.dev $(AXE)
	$(PYTEST)

# What `test-all` adds to `test`.
test-exhaustive: $(VENV)/.dev $(AXE)
	$(PYTEST) --tier=exhaustive

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Updates the translations' catalogs from the code. `make messages NEW=de` also starts one.
messages: $(VENV)/.core
	$(BIN)/python tools/messages.py $(NEW)

# Judges the corpus on other toolchains. `make matrix ROWS="gcc-16 --sample"` chooses.
matrix: $(VENV)/.dev
	$(BIN)/python -m tools.matrix $(ROWS)

# In an environment of its own, with the grader installed as a user installs it.
bench:
	$(PYTHON) -m venv --clear build/bench
	build/bench/bin/python -m pip install --quiet --disable-pip-version-check -c constraints.txt .
	build/bench/bin/python benchmarks/speed.py
	build/bench/bin/python benchmarks/unit_tests.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "Python 3.11 or newer is needed: make PYTHON=python3.11"; exit 1; }
	@$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(VENV)/.core: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	touch $@

# Without npm, the test that needs it skips.
$(AXE): | $(BIN)/python
	if command -v npm >/dev/null; then \
		npm install --silent --no-save --ignore-scripts --prefix $(VENV) axe-core@4.14.1; fi
