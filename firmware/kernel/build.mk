KERNEL := $(BUILD)/firmware/kernel.elf

$(call firmware,kernel,firmware/boot firmware/kernel,firmware/kernel/kernel.ld,\
  -flto -fno-strict-aliasing -U_FORTIFY_SOURCE)

# The linker script finds the boot firmware by file, and the compiler calls the memory routines late.
$(BUILD)/firmware/kernel.objects/firmware/boot/%: private PROGRAM_FLAGS += -fno-lto
$(BUILD)/firmware/kernel.objects/%/memory_routines.cpp.o: private PROGRAM_FLAGS += -fno-lto
# An object for link-time optimisation records its folder, which a cache would hand to other checkouts.
$(BUILD)/firmware/kernel.objects/%: private CCACHE :=
