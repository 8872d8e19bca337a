# One copy of the tile's code, barely optimised: this model runs for a second.
$(call verilate,whole_soc,rtl/soc.sv,$(MACHINE_FLAGS) tests/rtl/soc/shared_tile.vlt)
$(call model_archives,whole_soc): private MODEL_OPTIMIZATION := -O0
$(call test_suite,wiring,tests/rtl/soc tests/sim/programs $(MACHINE_SOURCES),\
  $(call model,whole_soc) $(MACHINE_MODELS))
