PYTHON ?=
BIN := .venv/bin
CORPUS ?= ../shared/corpus

.PHONY: demo test up setup lint trials bench lock dictionary

demo: setup ## Run the nightly DAG against the practice site, and print a top 10.
	$(BIN)/ipsomun demo

test: lint ## What CI runs.
	$(BIN)/pytest --numprocesses 2 --dist loadfile

up: setup ## Start Airflow and the pages on loopback.
	$(BIN)/ipsomun up

setup: .venv/installed
	@sh scripts/install-programs.sh

.venv/installed: requirements.txt pyproject.toml
	PYTHON='$(PYTHON)' sh scripts/install-packages.sh
	@touch $@

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

trials: setup ## The long trials: Celery workers, faults, sixty nights, nginx, the wheel.
	@sh scripts/install-programs.sh servers
	$(BIN)/pytest -m trial --timeout 3600 --numprocesses 2 --dist worksteal

bench: setup ## Every timing beside its peer. ONLY=pages runs one module.
	$(BIN)/uv pip install --quiet --python $(BIN)/python --constraints requirements.txt --editable '.[bench]'
	$(BIN)/python -m benchmarks $(CORPUS) $(ONLY)

lock: ## Compile requirements.txt from the ranges in pyproject.toml, and record each package's wheels.
	$(BIN)/uv pip compile pyproject.toml --extra cluster --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.txt
	$(BIN)/uv pip compile requirements.txt --no-deps --universal --python-version 3.11 --format pylock.toml --quiet \
		| $(BIN)/python scripts/record_wheels.py > tests/hosting/wheels.txt

dictionary: ## Write docs/reference.md from the declared settings, views and tables.
	$(BIN)/python -m ipsomun.reference > docs/reference.md
