PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
# A game's tests share a process, so that it is compiled once.
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist loadgroup

.PHONY: studio demo test test-quick test-all lint benchmark docs

studio: $(INSTALLED)
	$(BIN)/birdsim studio

demo: $(INSTALLED)
	$(BIN)/birdsim run configs/hawkwards.toml

test: $(INSTALLED)
	$(PYTEST) -m "not long"

test-quick: $(INSTALLED)
	$(PYTEST) -m "not slow"

test-all: $(INSTALLED)
	BIRDSIM_EXAMPLES=100 $(PYTEST)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: $(INSTALLED)
	$(BIN)/python -m pip install --quiet open_spiel
	$(BIN)/python -m benchmarks

docs: $(INSTALLED)
	$(BIN)/python scripts/game_pages.py
	$(BIN)/python scripts/reference_page.py

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev,dask]"
	touch $@
