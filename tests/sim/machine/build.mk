$(call verilate,state_bench,tests/sim/machine/state_bench.sv,$(MACHINE_FLAGS))
$(call test_suite,machine,$(addprefix tests/sim/machine/,machine_test.cpp parts_test.cpp) \
  tests/sim/programs $(MACHINE_SOURCES),$(call model,state_bench) $(MACHINE_MODELS))
