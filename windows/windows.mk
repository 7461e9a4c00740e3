.PHONY: windows windows-tools wine

WINDOWS_PYTHON := $(VENV)/windows-python

# The build runs on the same Python as it ships, so that it can compile the bytecode.
windows: windows-tools
	$(NEWEST_PYTHON) -m windows.build $(WINDOWS_PYTHON) $(BIN)/uv

windows-tools: $(WINDOWS_PYTHON)/python.exe $(NEWEST_PYTHON) $(BIN)/uv
	@(for tool in makensis icotool rsvg-convert; do command -v $$tool || exit; done) >/dev/null \
		|| tools/apt-install nsis icoutils librsvg2-bin

$(WINDOWS_PYTHON)/python.exe: | $(VENV)/.dev
	$(call conda-install,$(NEWEST_PYTHON_PACKAGE),$(WINDOWS_PYTHON),win-64)

# Unlike pip, uv can choose the dependencies of another system.
$(BIN)/uv: | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check 'uv>=0.10,<1'

test-release: windows-tools wine

wine:
	@command -v wine >/dev/null || tools/apt-install wine wine64
	@command -v x86_64-w64-mingw32-ld >/dev/null || tools/apt-install binutils-mingw-w64-x86-64
