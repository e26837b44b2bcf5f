PYTHON ?= python3
BIN := .venv/bin
SCOREPAD := $(BIN)/scorepad
DEMO := --db out/demo.duckdb

.PHONY: demo test lint pytest bench clean

demo: .venv/installed
	@mkdir -p out && rm -f out/demo.duckdb out/demo.duckdb.wal
	@$(call heading,A night of Chinese Poker)
	$(SCOREPAD) score sample_data/chinese/2026-04-17.txt
	$(SCOREPAD) settle sample_data/chinese/2026-04-17.txt
	@$(call heading,A night of Telesina)
	$(SCOREPAD) score sample_data/telesina/with-betting.txt
	$(SCOREPAD) settle sample_data/telesina/with-betting.txt
	@$(call heading,A night of Pineapple)
	$(SCOREPAD) score sample_data/open-face
	$(SCOREPAD) stats open-face sample_data/open-face
	@$(call heading,One deal explained)
	$(SCOREPAD) show sample_data/telesina/with-betting.txt --deal 1
	@$(call heading,A ledger with planted slips)
	$(SCOREPAD) audit sample_data/ledger.csv; test $$? = 1
	@$(call heading,The season)
	$(SCOREPAD) import sample_data/chinese sample_data/telesina sample_data/open-face $(DEMO)
	$(SCOREPAD) report -o out/season.html --title "A made-up season" $(DEMO)
	$(SCOREPAD) report -o out/cy.html --title "A made-up season" --player Cy $(DEMO)
	$(SCOREPAD) luck --game chinese $(DEMO)
	@$(call heading,The leaderboard)
	$(SCOREPAD) stats leaderboard $(DEMO)
	@$(call heading,Who pays whom)
	$(SCOREPAD) settle $(DEMO)

# Side by side, since mypy uses only one core. A failure of either fails the whole.
test: .venv/installed-test
	@$(MAKE) --no-print-directory -j2 lint pytest

lint: .venv/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Where Python may not keep bytecode, every process that a test starts would compile the source anew.
pytest: .venv/installed-test
	$(BIN)/python -m compileall -q scorepad/*.py scorepad/*/
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n auto --dist worksteal $(ONLY)

bench: .venv/installed-bench
	$(BIN)/python -m benchmarks.run $(ONLY)

clean:
	rm -rf .venv out build *.egg-info

heading = printf '\n==== %s ====\n\n' '$(1)'

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	@touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[$*]'
	@touch $@ .venv/installed
