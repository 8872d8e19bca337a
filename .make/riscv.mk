# C++ and assembly that run on the cores.

# Line tables let reports name source lines. They hold no path of the checkout, so that every build
# of a program has the same hash.
RISCV_LINES := -g1 -fdebug-prefix-map="$$PWD"=.
RISCV_FLAGS := -std=c++20 -O2 $(WARNINGS) $(RISCV_LINES) -I. -I$(BUILD) -Wa,-I$(BUILD)
FIRMWARE_FLAGS := -march=rv64imac_zicsr_zifencei -mabi=lp64 -mcmodel=medany -ffreestanding \
  -fno-pie -fno-exceptions -fno-rtti -fno-threadsafe-statics -fno-stack-protector \
  -fno-asynchronous-unwind-tables -ffunction-sections -fdata-sections -isystem firmware/include
FIRMWARE_LINK_FLAGS := -nostdlib -static -no-pie -L$(BUILD) \
  -Wl,--gc-sections,--build-id=none,--no-warn-rwx-segments

# $(call firmware,NAME,PATHS,LINKER_SCRIPT,FLAGS) makes the freestanding $(BUILD)/firmware/NAME.elf,
# and on demand its raw image NAME.bin.
firmware = $(call riscv_program,$(BUILD)/firmware/$(1),$(2),$(FIRMWARE_FLAGS) $(4),\
  $(FIRMWARE_LINK_FLAGS) -T $(3))$(eval $(BUILD)/firmware/$(1).elf: $(3))

# $(call linux_program,NAME,PATHS,FLAGS) makes the static executable $(BUILD)/programs/NAME.elf.
linux_program = $(call riscv_program,$(BUILD)/programs/$(1),$(2),-pthread $(3),-static)

riscv_program = $(eval $(riscv_program_rule))
define riscv_program_rule
RISCV_OBJECTS += $(patsubst %,$(1).objects/%.o,$(call sources,$(2)))
$(1).elf $(1).objects/%: private PROGRAM_FLAGS := $(3)
$(1).elf: private PROGRAM_LINK_FLAGS := $(4)
$(1).elf: $(patsubst %,$(1).objects/%.o,$(call sources,$(2))) $(GENERATED)/soc.ld
	$$(call announce,link)
	$$(Q)$(RISCV)g++ $$(filter %.o,$$^) $$(RISCV_LINES) $$(PROGRAM_FLAGS) $$(PROGRAM_LINK_FLAGS) -o $$@

$(1).objects/%.cpp.o: %.cpp $(lastword $(MAKEFILE_LIST)) | $(GENERATED_CONSTANTS)
	$$(call riscv_compile,$$(CCACHE))

$(1).objects/%.S.o: %.S $(lastword $(MAKEFILE_LIST)) $(GENERATED_CONSTANTS)
	$$(call riscv_compile,)
endef

define riscv_compile
$(call announce,compile)
$(Q)$(1) $(RISCV)g++ $(RISCV_FLAGS) $(PROGRAM_FLAGS) -MMD -MP -MF $@.dep -c $< -o $@
endef

$(BUILD)/firmware/%.bin: $(BUILD)/firmware/%.elf
	$(call announce,extract)
	$(Q)$(RISCV)objcopy -O binary $< $@
