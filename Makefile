PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run test test-slow test-installs lint bench fuzz

run: .venv/.run
	$(BIN)/hearts-events dashboard $(ARGS)

test: .venv/.test
	$(BIN)/python -m pytest -n auto --dist loadfile -m "not slow and not installs" $(ARGS)

test-slow: .venv/.test
	$(BIN)/python -m pytest -n auto --dist loadfile -m slow $(ARGS)

test-installs: .venv/.test
	$(BIN)/python -m pytest -m installs $(ARGS)

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.test
	$(BIN)/python -m benchmarks $(ARGS)

fuzz: .venv/.test
	HYPOTHESIS_PROFILE=long $(BIN)/python -m pytest -n auto -m hypothesis $(ARGS)

.venv/pyvenv.cfg:
	@echo "Making a Python environment in .venv."
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | .venv/pyvenv.cfg
	@echo "Installing hearts-events into .venv. This takes a minute or two, and happens once."
	$(BIN)/python -m pip install --editable .
	@touch $@

.venv/.test: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[test]"
	@touch $@

.venv/.lint: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[test,lint]"
	@touch $@
