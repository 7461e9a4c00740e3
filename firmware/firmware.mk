MICROPYTHON_HOME := $(VENV)/micropython
MICROPYTHON_PACKAGE := micropython>=1.24,<2
MICROPYTHON ?= $(MICROPYTHON_HOME)/bin/micropython

.PHONY: flash test-firmware

flash: $(BIN)/mpremote
	$(BIN)/python firmware/flash.py $(PORT)

test-release: $(MICROPYTHON)
test-release test-firmware: export MICROPYTHON := $(abspath $(MICROPYTHON))

test-firmware: $(VENV)/.dev $(MICROPYTHON)
	$(BIN)/pytest tests/firmware/test_on_micropython.py $(ARGS)

$(BIN)/mpremote: | $(VENV)/.installed
	$(BIN)/pip install --quiet --disable-pip-version-check 'mpremote>=1.24,<2'

# Debian 12 has no MicroPython, so it comes from conda-forge.
$(MICROPYTHON_HOME)/bin/micropython: | $(VENV)/.dev
	$(call conda-install,$(MICROPYTHON_PACKAGE),$(MICROPYTHON_HOME))
