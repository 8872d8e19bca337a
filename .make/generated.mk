# The RTL's constants, as C++ (soc.h), linker symbols (soc.ld) and assembler symbols (soc.inc).

GENERATED := $(BUILD)/generated
CONSTANT_PACKAGES := rtl/config_pkg.sv rtl/soc_pkg.sv
GENERATED_CONSTANTS := $(addprefix $(GENERATED)/soc.,h ld inc)

$(GENERATED_CONSTANTS): $(CONSTANT_PACKAGES) rtl/scripts/constants.py
	$(call announce,generate)
	$(Q)$(PYTHON) rtl/scripts/constants.py --output $@ $(CONSTANT_PACKAGES)
