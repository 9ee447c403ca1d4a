PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-long test-postgres test-engines test-networks lint bench schemas picture lock

run: .venv/installed
	$(BIN)/python app.py serve $(ARGS)

test: .venv/installed
	$(BIN)/python -m tests.support.chromium
	$(BIN)/python -m pytest -n auto --maxprocesses 4 -m "not long" $(ARGS)

test-long: .venv/installed
	$(BIN)/python -m tests.support.chromium
	$(BIN)/python -m pytest -n auto --maxprocesses 4 -m long $(ARGS)

# Needs TEST_POSTGRES_URL, for a user who may create databases.
test-postgres: .venv/installed
	test -n "$(TEST_POSTGRES_URL)"
	$(BIN)/python -m pip install --quiet "psycopg[binary]>=3.2,<4"
	$(BIN)/python -m pytest -n auto --maxprocesses 4 -m "not sqlite" tests/postgres tests/classroom tests/web $(ARGS)

# Needs Firefox, geckodriver, WebKitGTK's driver and a display.
test-engines: .venv/installed
	$(BIN)/python -m pip install --quiet "selenium>=4.35,<5"
	SE_OFFLINE=true $(BIN)/python -m pytest tests/engines $(ARGS)

# Needs nginx, iproute2, socat, curl and zbarimg, and root to make network namespaces.
test-networks: .venv/installed
	$(BIN)/python -m tests.support.chromium
	$(BIN)/python -m pytest tests/networks $(ARGS)

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed
	$(BIN)/python -m benchmarks $(ARGS)

schemas: .venv/installed
	for name in lesson text scenario; do $(BIN)/python app.py lessons schema $$name > docs/schemas/$$name.schema.json; done

picture: .venv/installed
	$(BIN)/python -m tests.support.picture docs/lesson.png

# Needs uv. The header is left out because it would record the index.
lock:
	uv pip compile pyproject.toml --extra test --universal --python-version 3.11 --no-header --no-annotate -o requirements.txt

# The stamp is a copy of the pins, so a checkout that only touches the file needs no network.
.venv/installed: requirements.txt
	cmp -s $< $@ || { $(PYTHON) -m venv .venv && $(BIN)/python -m pip install --quiet -r $<; }
	cp $< $@
