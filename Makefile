PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run demo docs test test-long test-proof test-install test-browser test-postgres bench bench-postgres proof lint lock

run: .venv/.runnable
	@$(BIN)/dreadpost

# make demo GAME=slasher
demo: .venv/.demo
	@$(BIN)/dreadpost demo $(if $(GAME),--game $(GAME))

docs: .venv/.runnable
	$(BIN)/python -m tests.commands_page

test: .venv/.installed
	$(BIN)/pytest -q -n 3 --dist worksteal --ignore tests/bot/demo/test_browser.py --ignore tests/install \
		--ignore tests/proof -m "not long"

# The whole games that would take `make test` past four minutes.
test-long: .venv/.installed
	$(BIN)/pytest -q -n 2 --dist worksteal -m long tests/bot tests/rules

# The real process under kills, faults and strangers, in short. `make proof` is the long form.
test-proof: .venv/.installed
	$(BIN)/pytest -q -n 3 --dist worksteal tests/proof

# Installs a wheel, and the last commit by its git URL, in new environments, and plays every game in each.
test-install: .venv/.installed
	$(BIN)/pytest -q -n 2 tests/install

# Plays the demo in the Chromium on the PATH.
test-browser: .venv/.installed
	$(BIN)/pytest -q tests/bot/demo/test_browser.py

# make bench PARTS="crowd alone"
bench: .venv/.installed
	$(BIN)/python -m tests.bench $(PARTS)

bench-postgres: .venv/.installed
	pg_virtualenv -t -o fsync=on env BENCH_POSTGRES=1 $(BIN)/python -m tests.bench $(PARTS)

# pg_virtualenv, from Debian's postgresql, runs a server of its own on a free port, and removes it afterwards.
test-postgres: .venv/.installed
	pg_virtualenv -t env TEST_POSTGRES_URL=postgresql:///postgres $(BIN)/pytest -q -n auto \
		tests/bot/store tests/bot/engine tests/bot/hosting tests/bot/commands/test_privacy.py \
		tests/bot/games/zombie/test_whole_games.py

# 200 kills, every command from every role, and 4,800 steps of random play. It takes about half an hour.
proof: .venv/.installed
	KILLS=200 PLAY_SEEDS=0-59 PLAY_STEPS=80 $(BIN)/pytest -q -s tests/proof tests/bot/posts tests/bot/random_play \
		tests/bot/delivery/test_crashes.py tests/bot/interactions/test_options.py

lint: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lock:
	uv pip compile -q pyproject.toml --extra dev --universal --python-version 3.11 --no-header --no-annotate \
		-o requirements.lock

# Each target installs only the extras that it needs.
.venv/.demo: EXTRAS := [demo]
.venv/.installed: EXTRAS := [dev]
.venv/.runnable .venv/.demo .venv/.installed: pyproject.toml requirements.lock | .venv/.pip
	@echo "Installing into .venv..."
	@$(BIN)/python -m pip install -q --disable-pip-version-check --no-compile -c requirements.lock -e ".$(EXTRAS)"
	@touch .venv/.runnable $@

NEW_ENOUGH := -c "import sys; sys.exit(sys.version_info < (3, 11))" 2>/dev/null
TOO_OLD = Dreadpost needs Python 3.11 or later, and $(PYTHON) is older or missing. Install one from python.org. \
	If it has another name, add that: make PYTHON=python3.13
NO_PIP := This Python cannot put pip in .venv. On Debian or Ubuntu, run: sudo apt install python3-venv

# An earlier try may have left a .venv whose Python is too old, or that has no pip.
.venv/.pip:
	@$(BIN)/python $(NEW_ENOUGH) || { \
		$(PYTHON) $(NEW_ENOUGH) || { echo "$(TOO_OLD)" >&2; exit 1; }; \
		$(PYTHON) -c "import ensurepip" 2>/dev/null || { echo "$(NO_PIP)" >&2; exit 1; }; \
		$(PYTHON) -m venv --clear .venv; }
	@$(BIN)/python -c "import pip" 2>/dev/null || $(BIN)/python -m ensurepip >/dev/null || { echo "$(NO_PIP)" >&2; exit 1; }
	@touch $@
