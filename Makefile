PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
BIOME := $(VENV)/biome/bin/biome
BIOME_PACKAGE := biome>=2.4,<2.5
TSC := $(VENV)/typescript/lib/node_modules/typescript/bin/tsc
TYPESCRIPT_PACKAGE := typescript>=5.9,<6
ON_PI := $(shell grep -qs 'Raspberry Pi' /proc/device-tree/model && echo yes)

.PHONY: run hub lint format pi-tools film chromium fonts mosquitto

run: $(VENV)/.installed pi-tools
	$(BIN)/companion run $(if $(ON_PI),,--simulate) $(ARGS)

hub: $(VENV)/.installed mosquitto
	$(BIN)/companion hub $(ARGS)

lint: $(VENV)/.dev $(BIOME) $(TSC)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 companion/system/host.py
	$(BIN)/lint-imports --no-logo
	$(BIOME) check --error-on-warnings companion/web/static
	$(BIN)/python tools/page_types.py build/api.d.ts
	$(VENV)/typescript/bin/node $(TSC)

format: $(VENV)/.dev $(BIOME)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIOME) check --write --linter-enabled=false companion/web/static

film: $(VENV)/.installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[film]'

mosquitto:
	@PATH="$$PATH:/usr/sbin:/usr/local/sbin:/opt/homebrew/sbin" command -v mosquitto >/dev/null \
		|| tools/apt-install mosquitto

chromium:
	@command -v chromium-headless-shell >/dev/null || tools/apt-install chromium-headless-shell

# The pages' tests write names in Arabic, Japanese and emoji. This looks for a letter of each.
fonts:
	@(for letter in 0646 6771 1f981; do fc-list -q :charset=$$letter || exit; done) 2>/dev/null \
		|| tools/apt-install fontconfig fonts-dejavu-core fonts-droid-fallback fonts-noto-color-emoji

pi-tools: $(VENV)/.installed
ifdef ON_PI
	@$(BIN)/python -c 'import importlib.util as u; exit(not u.find_spec("lgpio"))' \
		|| tools/apt-install python3-lgpio
	@$(BIN)/python -c 'import importlib.util as u; exit(not u.find_spec("evdev"))' \
		|| tools/apt-install python3-evdev || echo "USB buttons will not work without python3-evdev."
endif

# A Pi takes lgpio and evdev from the system, since pip would have to compile them.
$(BIN)/pip:
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || tools/apt-install python3-venv
	$(PYTHON) -m venv $(if $(ON_PI),--system-site-packages) $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(VENV)/.installed

# From conda-forge, Biome is one program and TypeScript brings its own Node.
$(BIOME): | $(VENV)/.dev
	$(call conda-install,$(BIOME_PACKAGE),$(VENV)/biome)

$(TSC): | $(VENV)/.dev
	$(call conda-install,$(TYPESCRIPT_PACKAGE),$(VENV)/typescript)

# $(call conda-install,PACKAGE,FOLDER[,PLATFORM])
ifneq ($(shell command -v micromamba),)
conda-install = micromamba create --quiet --yes --prefix $(abspath $2) \
	--override-channels --channel conda-forge $(if $3,--platform $3) '$1'
else
conda-install = $(BIN)/python tools/conda_install.py '$1' $2 $3
endif

# The tests, and each part with tools of its own, keep their targets beside them.
include $(wildcard */*.mk)
