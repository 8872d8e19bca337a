.PHONY: bench
bench: all
	$(Q)$(PYTHON) tests/bench/bench.py $(BUILD)/mswat $(if $(PEER),--peer '$(PEER)') \
	  $(if $(PROGRAM),--program='$(PROGRAM)')
