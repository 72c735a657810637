PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
OLD = $(VENV)-bookworm
NPM = node_modules/.installed

.PHONY: demo test test-core test-shared test-browser test-bookworm lint benchmark train browser

demo: $(VENV)/.run
	$(BIN)/tableside demo $(if $(PORT),--port $(PORT))

# The parts are independent, so `make -j2 test` runs them side by side.
test: lint test-core test-shared test-browser

test-core: $(VENV)/.test
	$(BIN)/pytest --ignore tests/browser --ignore tests/shared

test-shared: $(VENV)/.test
	$(BIN)/pytest tests/shared

test-browser: browser $(NPM)
	$(BIN)/pytest tests/browser

# Raspberry Pi OS Bookworm holds numpy at 1.24, and so OpenCV at 4.11. This runs the array code's own tests there.
test-bookworm: $(OLD)/.test
	$(OLD)/bin/pytest tests/vision tests/devices tests/poker/odds tests/cli/pictures/test_read.py

lint: $(VENV)/.test $(NPM)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	@if command -v npm >/dev/null; then npx eslint . && npx eslint --config .ci/browsers.config.mjs web; \
	else echo "Install npm to lint the scripts."; fi

benchmark: $(VENV)/.run
	$(BIN)/python -m benchmarks.replay
	$(BIN)/python -m benchmarks.latency
	$(BIN)/python -m benchmarks.live

train: $(VENV)/.run
	$(BIN)/pip install -q -e ".[train]"
	$(BIN)/python -m models.train

# The page's tests use the system's Chromium, or else Playwright's own. With neither they skip, and say so.
browser: $(VENV)/.test
	@command -v chromium-headless-shell >/dev/null || command -v chromium >/dev/null || \
		command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null || \
		$(BIN)/playwright install chromium || echo "Install Chromium to run the page's tests."

# The accessibility checker and the scripts' linter are not on PyPI.
$(NPM): package.json
	if command -v npm >/dev/null; then npm install --silent --no-package-lock --no-audit --no-fund && touch $@; \
	else echo "Install npm to run the accessibility tests."; fi

$(VENV)/.run: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -e .
	touch $@

# picamera2 is there only to check our calls against its signatures, so it needs none of its dependencies.
$(VENV)/.test: $(VENV)/.run
	$(BIN)/pip install -q -e ".[test]"
	$(BIN)/pip install -q --no-deps picamera2
	touch $@

$(OLD)/.test: pyproject.toml
	$(PYTHON) -m venv $(OLD)
	$(OLD)/bin/pip install -q --no-compile -e ".[test]" "numpy==1.24.*" "opencv-python-headless==4.11.*"
	$(OLD)/bin/pip install -q --no-deps picamera2
	touch $@
