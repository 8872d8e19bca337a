$(call test_suite,lockstep,tests/sim/lockstep tests/sim/programs $(MACHINE_SOURCES),\
  $(MACHINE_MODELS) $(call embed,$(MSWAT_ROM)))
