# Yosys flows. `TOP=rtl/.../module.sv` points either at another module.

# $(call yosys,TOP_FILE,READ_FLAGS,COMMANDS)
yosys = $(YOSYS) -q -p "read_slang --threads 1 --ignore-assertions --unroll-limit 100000 $(2) \
  --top $(basename $(notdir $(1))) $(call rtl_sources,$(1)); $(3)"

# The tile is checked once, not once per core. Its link to the uncore is registered both ways, so
# no loop can hide there.
SYNTH_CHECKS := $(addprefix synth-check/,$(or $(TOP),rtl/tile.sv rtl/soc.sv))
synth-check/rtl/soc.sv: READ_FLAGS := --blackboxed-module tile

.PHONY: luts synth-check $(SYNTH_CHECKS)
synth-check: $(SYNTH_CHECKS)
$(SYNTH_CHECKS): synth-check/%: % $(CONFIG_PACKAGE) | $(call installed,build) $(call installed,synth)
	@printf '  %-9s %s\n' yosys $* >&2
	$(Q)$(call yosys,$*,$(READ_FLAGS),script rtl/synth/check.ys)

luts: $(CONFIG_PACKAGE) | $(call installed,build) $(call installed,synth)
	@mkdir -p $(BUILD)
	$(Q)$(call yosys,$(or $(TOP),rtl/tile.sv),--best-effort-hierarchy,\
	  script rtl/synth/xilinx.ys; tee -q -o $(BUILD)/luts.txt stat -tech xilinx)
	@sed -n '/=== design hierarchy ===/,$$p' $(BUILD)/luts.txt
