# Linters. `make lint ONLY=sim/iss` narrows clang-format and clang-tidy to some paths.

ONLY ?= sim harness firmware tests
CPP_FILES = $(call find_files,$(ONLY),*.h) $(call find_files,$(ONLY),*.cpp)
PYTHON_FILES = $(call find_files,.make rtl tests,*.py)
SHELL_FILES = .ci/run $(call find_files,.make rtl harness tests,*.sh)
RUFF := RUFF_CACHE_DIR=$(BUILD)/ruff $(TOOLS)/bin/ruff --quiet

.PHONY: format lint lint-format lint-rtl lint-scripts lint-tidy
lint: lint-format lint-rtl lint-scripts lint-tidy

format: | $(call installed,lint)
	$(Q)clang-format-19 -i $(CPP_FILES)
	$(Q)$(RUFF) format $(PYTHON_FILES)

lint-format: | $(call installed,lint)
	$(Q)clang-format-19 --dry-run --Werror $(CPP_FILES)

lint-scripts: | $(call installed,lint)
	$(Q)$(RUFF) format --diff $(PYTHON_FILES)
	$(Q)$(RUFF) check $(PYTHON_FILES)
	$(Q)$(TOOLS)/bin/mypy --strict --no-error-summary --cache-dir $(BUILD)/mypy $(PYTHON_FILES)
	$(Q)shellcheck $(SHELL_FILES)

# Giving every file makes one that nothing instantiates a second top, which is a warning.
# Verilator 5.006 sees wrong widths inside casts.
lint-rtl: $(CONFIG_PACKAGE) | $(call installed,build)
	$(Q)$(VERILATOR) --lint-only -Wall rtl/waivers.vlt $(if $(VERILATOR_IS_DEBIANS),-Wno-WIDTH) \
	  $(call rtl_sources,$(call find_files,rtl,*.sv)) > /dev/null

# Each source is checked with the flags of its object, and again whenever that was rebuilt.
# Sources that the cores share with the host, or with each other, are checked once.
chosen = $(filter $(addsuffix %,$(ONLY)),$(filter %.cpp,$(1)))
source_of = $(lastword $(subst .objects/, ,$(1:.o=)))
TIDY_ON_HOST := $(sort $(call chosen,$(HOST_SOURCES)))
TIDY_ON_CORES := $(sort $(call chosen,$(filter-out $(HOST_SOURCES),\
  $(foreach object,$(RISCV_OBJECTS),$(call source_of,$(object))))))
lint-tidy: $(TIDY_ON_HOST:%=$(BUILD)/host/%.tidy) $(foreach source,$(TIDY_ON_CORES),\
  $(patsubst %.o,%.tidy,$(firstword $(filter %.objects/$(source).o,$(RISCV_OBJECTS)))))

define tidy
$(call announce,tidy)
$(Q)clang-tidy-19 --quiet $(1) -- $(2) -fno-caret-diagnostics
@touch $@
endef

$(BUILD)/host/%.cpp.tidy: $(BUILD)/host/%.cpp.o .clang-tidy | $(call installed,lint)
	$(call tidy,$*.cpp,$(HOST_FLAGS))

# These flags are GCC's, and clang need not know them all.
$(BUILD)/%.cpp.tidy: $(BUILD)/%.cpp.o .clang-tidy | $(call installed,lint)
	$(call tidy,$(call source_of,$<),--target=riscv64-linux-gnu -std=c++20 -I. -isystem $(BUILD) \
	  $(filter -D% -I% -m% -ffreestanding,$(PROGRAM_FLAGS)) -isystem firmware/include)
