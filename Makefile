PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

# Without bytecode, each of pytest's processes would compile every module again.
unexport PYTHONDONTWRITEBYTECODE

# What cannot be had is said and skipped, except in CI, where it fails.
skip = { echo "$(if $(CI),MISSING,SKIPPED): $(1)"; $(if $(CI),false,true); }

.PHONY: demo serve test lint lint-types lint-style lint-scripts docs bench proofs oldest firefox wine

demo: .venv/installed
	@rm -rf demo
	$(BIN)/affray demo demo

serve: | demo/campaign.affray .venv/installed
	$(BIN)/affray --campaign demo/campaign.affray serve $(FLAGS)

demo/campaign.affray: | .venv/installed
	$(BIN)/affray demo demo > /dev/null

test: lint
	@$(BIN)/python -m tests.support.browser || $(call skip,the browser tests. Chromium could not be installed.)
	$(BIN)/pytest -q -rfEs -n auto --dist worksteal

# mypy takes longer than all the rest, which run beside it.
lint: .venv/installed-dev
	@$(MAKE) --no-print-directory --jobs=2 lint-types lint-style lint-scripts

lint-types: .venv/installed-dev
	$(BIN)/mypy

lint-style: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports

lint-scripts:
	@if command -v npm > /dev/null && $(MAKE) --silent node_modules/installed; then npm run --silent lint; \
	else $(call skip,the checks of the scripts and of accessibility. They need Node and npm.); fi

# package.json pins each version, so there is no lock file.
node_modules/installed: package.json
	npm install --no-package-lock --no-audit --no-fund --loglevel=error
	@touch $@

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@ .venv/installed

docs: .venv/installed-dev
	$(BIN)/python -m tests.support.index
	$(BIN)/python -m tests.support.specials
	$(BIN)/python -m tests.support.reference
	$(BIN)/python -m tests.support.vocabulary
	$(BIN)/python -m tests.support.transcripts

proofs: .venv/installed-dev
	AFFRAY_FULL_SIZE=1 $(BIN)/pytest -q -rfEs -n auto --dist worksteal
	$(BIN)/python -m tests.durability.full
	$(BIN)/python -m tests.durability.fuzz

# On an installed wheel, and away from the checkout so that nothing is imported from it.
bench:
	$(PYTHON) -m venv .bench/.venv
	.bench/$(BIN)/python -m pip install --quiet --disable-pip-version-check . eventsourcing httpx playwright psutil pytest
	rm -rf .bench/tests && cp -r tests .bench/tests
	cd .bench && $(BIN)/python -m tests.benchmarks $(ONLY)

# The tests again, with every dependency at the lower bound that pyproject.toml gives.
oldest:
	$(PYTHON) -m venv .bench/oldest/.venv
	sed -n '/^dependencies/,/^]/s/.*"\(.*\)>=\(.*\)".*/\1==\2/p' pyproject.toml > .bench/oldest/bounds.txt
	.bench/oldest/$(BIN)/python -m pip install --quiet --disable-pip-version-check -c .bench/oldest/bounds.txt -e ".[dev]"
	.bench/oldest/$(BIN)/pytest -q -n auto --ignore tests/packaging/test_wheel.py

# The Table page's tests, in Firefox. They get a Playwright of their own, since from 1.65 it opens every window with
# a command (emulation.setMediaFeaturesOverride) that a stock Firefox, up to 157 at least, does not know.
in_firefox = AFFRAY_BROWSER=firefox PYTHONPATH="$(CURDIR)/.bench/firefox"
firefox: .venv/installed-dev .bench/firefox/playwright
	$(in_firefox) $(BIN)/python -m tests.support.browser
	$(in_firefox) $(BIN)/pytest -q -rfEs $(or $(ONLY),tests/web/test_table_*.py)

.bench/firefox/playwright: | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --target .bench/firefox "playwright==1.64.*"

# The tests again, on Windows Python. It needs wine and micromamba on the PATH.
wine:
	PYTHON="$(PYTHON)" sh tests/wine/run.sh $(ONLY)
