$(call verilate,state_bench,tests/sim/machine/state_bench.sv,$(MACHINE_FLAGS))
$(call test_suite,machine,$(addprefix tests/sim/machine/,machine_test.cpp parts_test.cpp) \
  tests/sim/programs $(MACHINE_SOURCES),$(call model,state_bench) $(MACHINE_MODELS))

# The whole SoC is a second copy of all the RTL to build, so `make test` leaves it out.
$(call verilate,soc,rtl/soc.sv,sim/machine/state.vlt)
$(call model_archives,soc): MODEL_OPTIMIZATION := -O1
$(call uses_models,tests/sim/machine/soc_check.cpp,soc)
$(call host_program,$(BUILD)/tests/soc,\
  tests/sim/machine/soc_check.cpp $(MACHINE_SOURCES) $(GUEST_SOURCES),\
  $(call model,soc) $(MACHINE_MODELS))

.PHONY: check-soc
check-soc: $(BUILD)/tests/soc $(KERNEL) $(MSWAT_ROM) $(BUILD)/programs/test_small_sums.elf
	$(Q)$<
