# Comparing each input with its last value costs more than the little logic that it would spare.
MACHINE_FLAGS = sim/machine/state.vlt $$(if $$(VERILATOR_IS_DEBIANS),,-fno-ico-change-detect)
$(call verilate,tile,rtl/tile.sv,$(MACHINE_FLAGS))
$(call verilate,uncore,rtl/uncore.sv,$(MACHINE_FLAGS))
$(call uses_models,$(addprefix sim/machine/,lone_tile.cpp machine.cpp wiring.cpp),tile uncore)

MACHINE_SOURCES := sim/machine sim/lockstep sim/dram.cpp sim/spill_file.cpp sim/mswat_settings.cpp sim/mswat_status.cpp
MACHINE_MODELS := $(call model,tile uncore) $(VERILATED_FST_RUNTIME)
