PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := node_modules/.bin
KERNEL := $(wildcard kernel/*.?pp)
CPP_FILES := $(KERNEL) tests/kernel/stress.cpp

.PHONY: run install test sanitize lint format clean

run: .venv/runtime.stamp
	@$(BIN)/outflank serve

install: .venv/dev.stamp

test: install
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

sanitize:
	tests/kernel/sanitize.sh

lint: install node_modules/.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/clang-format --dry-run --Werror $(CPP_FILES)
	$(NODE_BIN)/biome check --error-on-warnings
	$(NODE_BIN)/tsc

format: install node_modules/.stamp
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(BIN)/clang-format -i $(CPP_FILES)
	$(NODE_BIN)/biome check --write

clean:
	rm -rf .venv build dist node_modules

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# Python files are used in place; the kernel is rebuilt when its sources change.
.venv/runtime.stamp: pyproject.toml CMakeLists.txt $(KERNEL) | $(BIN)/pip
	@echo "Building Outflank into .venv ..."
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@$(BIN)/python -m compileall -q src
	@touch $@

.venv/dev.stamp: pyproject.toml CMakeLists.txt $(KERNEL) | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[cluster,dev,rl]'
	@$(BIN)/python -m compileall -q src
	@touch .venv/runtime.stamp $@

# Node is for checking the page. Neither running nor `make test` needs it.
node_modules/.stamp: package.json package-lock.json
	npm ci --silent --no-audit --no-fund
	@touch $@
