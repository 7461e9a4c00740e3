.PHONY: test test-release test-newest-python firefox ffmpeg mutants bench soak hub-soak placements hearing fuzz screenshots

# More workers than cores, since many tests wait for a real clock or a real scale's pace.
PARALLEL := --numprocesses 5 --dist worksteal
NEWEST_PYTHON_PACKAGE := python=3.13
NEWEST_PYTHON := $(VENV)/python3.13/bin/python3.13
GECKODRIVER := $(VENV)/geckodriver/bin/geckodriver

test: $(VENV)/.dev chromium fonts mosquitto
ifdef ARGS
	$(BIN)/pytest $(ARGS)
else
	$(BIN)/pytest $(PARALLEL) -m 'not release'
endif

test-release: $(VENV)/.dev $(TSC) chromium fonts firefox mosquitto $(if $(ARGS),,test-newest-python)
ifdef ARGS
	$(BIN)/pytest -m release $(ARGS)
else
	$(BIN)/pytest $(PARALLEL) -m release --ignore tests/bench
endif

firefox: $(GECKODRIVER)
	@command -v firefox-esr >/dev/null || tools/apt-install firefox-esr

# Debian has no geckodriver.
$(GECKODRIVER): | $(VENV)/.dev
	$(call conda-install,geckodriver>=0.36,$(VENV)/geckodriver)

# Raspberry Pi OS has Python 3.11 (Bookworm) or 3.13 (Trixie). The pages are the same on both.
test-newest-python: $(NEWEST_PYTHON) systemd-tools mosquitto
	$(MAKE) .venv313/.dev VENV=.venv313 PYTHON=$(NEWEST_PYTHON)
	.venv313/bin/pytest $(PARALLEL) -m 'not release and not page'
	.venv313/bin/pytest $(PARALLEL) tests/install/test_installer.py

$(NEWEST_PYTHON): | $(VENV)/.dev
	$(call conda-install,$(NEWEST_PYTHON_PACKAGE),$(VENV)/python3.13)

mutants: $(VENV)/.dev
	$(BIN)/pytest tests/guard/test_mutants.py $(ARGS)

# The tests of the benchmarks go by a real clock, so they run here, alone, and not in CI.
bench: $(VENV)/.dev chromium ffmpeg mosquitto
	$(if $(ARGS),,@$(BIN)/pytest --quiet tests/bench)
	@$(BIN)/python -m tests.bench.run $(ARGS)

# Only for the plain encode that a film is compared with.
ffmpeg:
	@command -v ffmpeg >/dev/null || tools/apt-install ffmpeg

soak: $(VENV)/.dev
	$(BIN)/python -m tests.soak.run $(ARGS)

hub-soak: $(VENV)/.dev mosquitto
	$(BIN)/python -m tests.soak.hub $(ARGS)

placements: $(VENV)/.dev
	@$(BIN)/python -m tests.weighin.pan_model $(ARGS)

hearing: $(VENV)/.dev $(TSC)
	@$(BIN)/python -m tests.film.hearing.report $(ARGS)

fuzz: $(VENV)/.dev
	FUZZ_EXAMPLES=5000 $(BIN)/pytest --timeout=0 tests/fuzz tests/install/card/test_fuzz.py tests/firmware/test_logic.py

screenshots: $(VENV)/.dev chromium fonts mosquitto
	$(BIN)/python -m tests.screenshots
