# The chosen configuration's package, and the RTL's constants as C++ (soc.h), linker symbols
# (soc.ld) and assembler symbols (soc.inc).

GENERATED := $(BUILD)/generated
CONFIG_PACKAGE := $(if $(CONFIG_FILE),$(GENERATED),rtl)/config_pkg.sv
CONSTANT_PACKAGES := $(CONFIG_PACKAGE) rtl/soc_pkg.sv
GENERATED_CONSTANTS := $(addprefix $(GENERATED)/soc.,h ld inc)

# Two files of one name share a build folder, so dates cannot tell whether this is current.
# The script leaves an unchanged package alone.
$(GENERATED)/config_pkg.sv: always | $(call installed,build)
	@mkdir -p $(@D)
	$(Q)$(PYTHON) rtl/scripts/configure.py $(CONFIG_FILE) --output $@

$(GENERATED_CONSTANTS): $(CONSTANT_PACKAGES) rtl/scripts/constants.py | $(call installed,build)
	$(call announce,generate)
	$(Q)$(PYTHON) rtl/scripts/constants.py --output $@ $(CONSTANT_PACKAGES)
