# One copy of the tile's code, barely optimised: this model runs for a second.
$(call verilate,soc,rtl/soc.sv,$(MACHINE_FLAGS) tests/rtl/soc/shared_tile.vlt)
$(call model_archives,soc): private MODEL_OPTIMIZATION := -O0
$(call test_suite,soc,tests/rtl/soc tests/sim/programs $(MACHINE_SOURCES),\
  $(call model,soc) $(MACHINE_MODELS))
