PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test lint benchmark train browser

demo: $(VENV)/.run
	$(BIN)/tableside demo $(if $(PORT),--port $(PORT))

test: lint browser
	$(BIN)/pytest

lint: $(VENV)/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

benchmark: $(VENV)/.run
	$(BIN)/python -m benchmarks.replay

train: $(VENV)/.run
	$(BIN)/pip install -q -e ".[train]"
	$(BIN)/python -m models.train

# The page's tests use the system's Chromium, or else Playwright's own. With neither they skip, and say so.
browser: $(VENV)/.test
	@command -v chromium >/dev/null || \
		command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null || \
		$(BIN)/playwright install chromium || echo "Install Chromium to run the page's tests."

$(VENV)/.run: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -e .
	touch $@

# picamera2 is there only to check our calls against its signatures, so it needs none of its dependencies.
$(VENV)/.test: $(VENV)/.run
	$(BIN)/pip install -q -e ".[test]"
	$(BIN)/pip install -q --no-deps picamera2
	touch $@
