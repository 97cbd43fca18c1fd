PYTHON ?= python3
NEWEST ?= python3.15
BIN := .venv/bin
QUICK := $(addprefix tests/,engine study tables $(addprefix sim/,london wards guild_party oranges_and_lemons))

# What another version of a library, or of Python, is most likely to break.
OF_LIBRARIES := $(addprefix tests/,tables study/test_reading.py study/test_score_sheets.py \
  cli/test_shell.py workflow/test_stored_results.py)
OF_PYTHON := $(OF_LIBRARIES) $(addprefix tests/,engine loading play/test_kept_rules.py \
  learning/test_courses.py::test_a_shipped_network_knows_its_games_code \
  sim/test_every_game.py::test_the_recorded_playthrough_is_unchanged)

.PHONY: report quick test test-slow test-oldest test-newest lint bench engine networks

report: engine
	$(BIN)/evenhand run

test: .venv/with-test .venv/duckdb-1 engine
	$(BIN)/pytest -q -n auto --dist worksteal -m 'not slow'

# The rules of the four games, the engine, and the reading of studies and tables.
quick: .venv/with-test engine
	$(BIN)/pytest -q -n auto --dist worksteal -m 'not slow' $(QUICK)

test-slow: .venv/with-test engine
	$(BIN)/pytest -q -n auto --dist worksteal -m slow

# With the oldest version of each library that pyproject.toml allows.
test-oldest: .venv/with-test engine
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/oldest
	$(BIN)/uv pip install --quiet --python .venv/oldest --resolution lowest-direct --editable .
	$(BIN)/uv pip install --quiet --python .venv/oldest hypothesis pytest pytest-xdist
	.venv/oldest/bin/pytest -q -n auto --dist worksteal -m 'not slow' $(OF_LIBRARIES)

test-newest: .venv/with-test
	$(BIN)/uv venv --quiet --clear --python $(NEWEST) .venv/newest
	$(BIN)/uv pip install --quiet --python .venv/newest --editable '.[test]'
	.venv/newest/bin/evenhand check --compile london
	.venv/newest/bin/pytest -q -n auto --dist worksteal -m 'not slow' $(OF_PYTHON)

lint: .venv/with-lint .venv/with-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/with-bench engine
	$(BIN)/evenhand bench

networks: engine
	$(BIN)/evenhand train

# Without a C compiler the engine still runs, and says that it is slow.
engine: .venv/installed
	@$(BIN)/evenhand check --compile

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	  "Evenhand needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

# An older client, to show that it opens our database.
.venv/duckdb-1: | .venv/installed
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --target $@ 'duckdb>=1.2,<2'

.venv/with-%: .venv/installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@
