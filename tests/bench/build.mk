.PHONY: bench
bench: all
	$(Q)$(PYTHON) tests/bench/bench.py $(BUILD)/mswat $(if $(PEER),--peer '$(PEER)') \
	  $(if $(PROGRAM),--program='$(PROGRAM)')

$(call host_program,$(BUILD)/bench-shortcuts,tests/bench/shortcuts.cpp $(HARNESS_SOURCES),\
  $(HARNESS_EXTRAS))

.PHONY: bench-shortcuts
bench-shortcuts: $(BUILD)/bench-shortcuts
	$(Q)$< $(or $(SIZE),medium) $(or $(RUNS),42) $(or $(SAMPLE),2) $(or $(WORKLOAD),$(WORKLOADS))
