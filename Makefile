PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
# It installs many times faster than pip. It leaves bytecode to be written on first use.
UV_INSTALL := $(BIN)/python -m pip install --quiet uv && $(BIN)/python -m uv pip install --quiet
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow test-installs test-js lint bench fuzz

run: .venv/.run
	$(BIN)/hearts-events dashboard $(ARGS)

test: .venv/.test
	$(BIN)/python -m pytest -n auto --dist loadfile -m "not slow and not installs" $(ARGS)

# In the order of the folders, the browser's long tests come early and no worker finishes alone.
test-slow: .venv/.test
	$(BIN)/python -m pytest -n auto --dist loadfile --no-loadscope-reorder -m slow $(ARGS)

test-installs: .venv/.test
	$(BIN)/python -m pytest tests/installs $(ARGS)

test-js:
	node --test tests/browser/*.test.js

lint: .venv/.lint node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/tsc
	node_modules/.bin/biome lint --error-on-warnings

bench: .venv/.test
	$(BIN)/python -m benchmarks $(ARGS)

fuzz: .venv/.test
	HYPOTHESIS_PROFILE=long $(BIN)/python -m pytest -n auto --dist loadfile $(ARGS)

.venv/pyvenv.cfg:
	@echo "Making a Python environment in .venv."
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | .venv/pyvenv.cfg
	@echo "Installing hearts-events into .venv. This takes a minute or two, and happens once."
	$(BIN)/python -m pip install --editable .
	@touch $@

.venv/.test: pyproject.toml | .venv/pyvenv.cfg
	$(UV_INSTALL) --editable ".[test]"
	@touch $@

.venv/.lint: pyproject.toml | .venv/pyvenv.cfg
	$(UV_INSTALL) --editable ".[test,lint]"
	@touch $@ .venv/.test

# package.json pins each tool exactly, and they depend on nothing else, so there is no lock file.
node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@
