PYTHON ?= python3
BIN := .venv/bin
COMPILE := $(BIN)/uv pip compile -q --universal --upgrade --python-version $(shell cat .python-version) \
	--no-header --no-annotate

.PHONY: run setup test lint bench pins docs

run: setup
	$(BIN)/python app.py $(ARGS)

setup: .venv/.runtime

test: .venv/.development
	scripts/provide-programs
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/.development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/.development
	scripts/provide-programs
	$(BIN)/python -m benchmarks $(ARGS)

# Moves every pin to the latest release that pyproject.toml allows.
pins: .venv/.development
	$(COMPILE) pyproject.toml -o requirements.txt
	$(COMPILE) pyproject.toml --all-extras -c requirements.txt -o requirements-dev.txt

# After a change of settings.
docs: setup
	$(BIN)/python -m scripts.settings_page > docs/settings.md

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.runtime: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -r requirements.txt
	touch $@

.venv/.development: requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -r requirements-dev.txt
	touch $@
