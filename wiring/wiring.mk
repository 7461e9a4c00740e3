.PHONY: wiring

# Graphviz sizes the harness's boxes by the font, so the font is a tool too.
wiring: $(VENV)/.wiring
	@command -v dot >/dev/null && fc-list 2>/dev/null | grep -q 'Liberation Sans' \
		|| tools/apt-install graphviz fontconfig fonts-liberation
	$(BIN)/python -m wiring

$(VENV)/.wiring: wiring/requirements.txt $(VENV)/.installed
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@
