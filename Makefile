PYTHON ?= python3
# Only for a Python without ensurepip, such as Debian's before python3-venv is installed.
PIP_ZIPAPP ?= https://bootstrap.pypa.io/pip/pip.pyz
BIN := .venv/bin
SEED ?= 1
# Most tests wait on other processes, so more of them run at once than there are cores.
PYTEST := $(BIN)/pytest -n 6 --dist worksteal

BENCHMARKS := soak recovery limits connections article_cpu stream_cpu first_token quality claims review dossier gateway planted retrieval batches waiting callbacks n8n console fleet playbook in_flight hub up_memory large_inputs long_runs

.PHONY: venv demo test test-system test-all lint bench chaos schema pins reference wordpress $(BENCHMARKS)

# With a .env, this folder is the project, so that later commands here find the demo's jobs.
demo: .venv/installed
	@test -e .env || (umask 077 && touch .env)
	COPYDESK_CONFIG=$${COPYDESK_CONFIG:-examples/demo/copydesk.toml} \
		$(BIN)/copydesk run examples/demo/topics.txt --sources examples/demo/sources -o articles

venv: .venv/installed

test: .venv/installed-dev
	$(PYTEST) -m "not system and not alone"
	$(BIN)/pytest -m "alone and not system"

test-system: .venv/installed-dev
	$(PYTEST) -m system

test-all: .venv/installed-dev
	$(PYTEST) --durations 20 -m "not alone"
	$(BIN)/pytest -m alone

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The tests' long outages last a real minute here.
chaos: .venv/installed-dev
	$(PYTEST) --outage 60 -k _for_long tests/worker/runtime/test_outages.py tests/worker/services/chat/test_outages.py
	$(BIN)/python -m bench.chaos --seed $(SEED) $(ARGS)

# It makes an environment for each system that it needs, by the rule below, all from one Python.
bench: .venv/installed
	$(BIN)/python -m bench.peers $(ARGS)

.cache/bench/%/installed: bench/peers/builds/%.txt constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 12) and "Aegra needs Python 3.12 or later. Try: make bench PYTHON=python3.12")'
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --requirement $<
	@touch $@

$(BENCHMARKS): .venv/installed-dev
	$(BIN)/python -m bench.$@ $(ARGS)

# The manual's reference pages, from the code.
reference: .venv/installed
	$(BIN)/python -m tools.reference

# A throwaway WordPress on port 8080, for the second tutorial.
wordpress: .venv/installed
	@$(BIN)/python -m testbed.wordpress

schema: .venv/installed-dev
	$(BIN)/python -m tools.schema

pins:
	uv pip compile pyproject.toml --group dev --universal --python-version 3.11 \
		--no-header --no-annotate --output-file constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "copydesk needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv --without-pip .venv
	@$(BIN)/python -m ensurepip --default-pip >/dev/null 2>&1 || { \
		$(BIN)/python -c 'import sys, urllib.request as u; u.urlretrieve(*sys.argv[1:])' $(PIP_ZIPAPP) .venv/pip.pyz \
		&& $(BIN)/python .venv/pip.pyz install --quiet pip; }

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing copydesk into .venv. This takes a minute or two."
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

# The pip that comes with Python may be too old for --group.
.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --upgrade pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable . --group dev
	@touch $@ .venv/installed
