PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: demo test test-quick lint benchmark docs

demo: $(INSTALLED)
	$(BIN)/birdsim run configs/hawkwards.toml

# A game's tests share a process, so that it is compiled once.
test: $(INSTALLED)
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadgroup

test-quick: $(INSTALLED)
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadgroup -m "not slow"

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
