.PHONY: bench soak placements fuzz screenshots

bench: $(VENV)/.dev
	@$(BIN)/python -m tests.bench.run $(ARGS)

soak: $(VENV)/.dev
	$(BIN)/python -m tests.soak.run $(ARGS)

placements: $(VENV)/.dev
	@$(BIN)/python -m tests.weighin.pan_model $(ARGS)

fuzz: $(VENV)/.dev
	FUZZ_EXAMPLES=5000 $(BIN)/pytest --timeout=0 tests/test_fuzz.py tests/firmware/test_logic.py

screenshots: $(VENV)/.dev chromium fonts
	$(BIN)/python -m tests.screenshots
