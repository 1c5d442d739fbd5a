# Each target makes the environment that it needs, given Python 3.11 or later.
# ARGS goes to the demo or to pytest: make test ARGS="-k deadline"

NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
PYTHON ?= $(or $(shell for p in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$p $(NEW_ENOUGH) 2>/dev/null && echo $$p && break; done),python3)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile
LOCK := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate

.PHONY: demo test drills lint lock

demo: .venv/runtime-installed
	$(BIN)/stormwater-portal demo --reset --open $(ARGS)

test: .venv/dev-installed
	$(BIN)/python -m pytest -n auto --maxprocesses 8 --dist worksteal -m "not drill" $(ARGS)

drills: .venv/dev-installed
	$(BIN)/python -m pytest -m drill --verbose $(ARGS)

# Two of the checks load the settings, and are kept away from real records.
lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	STORMWATER_DATA_DIR=.venv/scratch $(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

# Needs uv. Run it after changing the dependencies; ARGS=--upgrade also moves the pins forward.
lock:
	$(LOCK) $(ARGS) --output-file requirements.txt
	$(LOCK) $(ARGS) --extra dev --constraint requirements.txt --output-file requirements-dev.txt

$(BIN)/pip:
	@$(PYTHON) $(NEW_ENOUGH) 2>/dev/null || { \
		echo "The portal needs Python 3.11 or later, but found: $$($(PYTHON) --version 2>&1)" >&2; \
		echo "Install a newer one, or name it: make $(MAKECMDGOALS) PYTHON=/path/to/python3" >&2; \
		exit 1; }
	$(PYTHON) -m venv .venv

.venv/runtime-installed: requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing the portal's dependencies into .venv. The first time takes a minute or two."
	$(INSTALL) --requirement requirements.txt --editable .
	@touch $@

.venv/dev-installed: requirements-dev.txt .venv/runtime-installed
	$(INSTALL) --requirement requirements-dev.txt
	@touch $@
