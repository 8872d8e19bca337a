# RTL as C++ libraries.

# Warnings are for `make lint`: they differ between versions, and must not stop a user's build.
VERILATOR_FLAGS := --cc -O3 --x-assign 0 --x-initial 0 --no-timing -Wno-fatal -Wno-lint
VERILATED_FLAGS := -isystem $(VERILATOR_INCLUDE) -isystem $(VERILATOR_INCLUDE)/vltstd
MODEL_OPTIMIZATION := -O2
VERILATED_RUNTIME := $(patsubst %,$(BUILD)/models/%.o,verilated verilated_threads verilated_dpi)
VERILATED_FST_RUNTIME := $(BUILD)/models/verilated_fst_c.o

# $(call rtl_sources,TOP_FILE): the shell's list of that file and all that it needs, packages first.
rtl_sources = $$($(PYTHON) rtl/scripts/sources.py --replace $(CONFIG_PACKAGE) $(1))

# $(call model,NAMES): what to link for these models.
model_archives = $(foreach name,$(1),$(BUILD)/models/$(name)/V$(name)__ALL.a)
model = $(model_archives) $(VERILATED_RUNTIME)

# $(call uses_models,PATHS,NAMES): these sources include the headers of those models.
model_stamps = $(patsubst %,$(BUILD)/models/%/verilated,$(1))
uses_models = $(eval $(call host_objects,$(1)): $(call model_stamps,$(2)))

# $(call verilate,NAME,TOP_FILE,FLAGS) makes the class VNAME of "models/NAME/VNAME.h".
# FLAGS are Verilator's, such as --assert, -GName=1 or a .vlt file.
verilate = $(eval $(verilate_rule))
define verilate_rule
MODEL_TOPS += $(2)
$(call model_stamps,$(1)): TOP_FILE := $(2)
$(call model_stamps,$(1)): MODEL_FLAGS := $(3)
$(call model_stamps,$(1)): $(2) $(filter %.vlt,$(3)) $(lastword $(MAKEFILE_LIST))
$(call model_archives,$(1)): $(call model_stamps,$(1))
endef

$(BUILD)/models/%/verilated: $(CONFIG_PACKAGE) .make/verilate.mk | $(call installed,build)
	$(call announce,verilate)
	$(Q)files="$(call rtl_sources,$(TOP_FILE))" && \
	  printf '%s\n' "$@: $$files" "$$files:" > $@.dep && \
	  $(VERILATOR) $(VERILATOR_FLAGS) $(if $(filter --assert,$(MODEL_FLAGS)),,--no-assert) \
	    $(MODEL_FLAGS) --prefix V$* --Mdir $(@D) --top-module $(basename $(notdir $(TOP_FILE))) \
	    $$files > /dev/null
	@touch $@

$(BUILD)/models/%__ALL.a:
	$(call announce,compile)
	$(Q)$(MAKE) --silent -C $(@D) -f $(*F).mk $(@F) CXX=$(CXX) AR=ar OBJCACHE=$(CCACHE) \
	  CFG_CXXFLAGS_STD=-std=c++20 CFG_CXXFLAGS_NO_UNUSED=-w CFG_CXXFLAGS_PCH_I=-include-pch \
	  CFG_GCH_IF_CLANG=.gch OPT_FAST='$(MODEL_OPTIMIZATION)' OPT_SLOW=-O0 > /dev/null
	@touch $@

$(BUILD)/models/verilated%o: | $(call installed,build)
	$(call announce,compile)
	$(Q)$(CCACHE) $(CXX) -std=c++20 -O2 -w $(VERILATED_FLAGS) \
	  -c $(VERILATOR_INCLUDE)/verilated$*cpp -o $@
