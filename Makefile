PYTHON ?= python3
BIN := .venv/bin
KERNEL := $(wildcard kernel/*.?pp)

.PHONY: run install test lint format clean

run: .venv/runtime.stamp
	@$(BIN)/outflank play

install: .venv/dev.stamp

test: install
	$(BIN)/pytest

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/clang-format --dry-run --Werror $(KERNEL)

format: install
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(BIN)/clang-format -i $(KERNEL)

clean:
	rm -rf .venv build dist

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# Python files are used in place; the kernel is rebuilt when its sources change.
.venv/runtime.stamp: pyproject.toml CMakeLists.txt $(KERNEL) | $(BIN)/pip
	@echo "Building Outflank into .venv ..."
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/dev.stamp: pyproject.toml CMakeLists.txt $(KERNEL) | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev,rl]'
	@touch .venv/runtime.stamp $@
