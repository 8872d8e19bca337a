MSWAT_ROM := $(BUILD)/firmware/mswat.bin

# ROM data is read past the caches, so a chain of branches is quicker than a jump table.
$(call firmware,mswat,firmware/mswat,firmware/mswat/mswat.ld,-fno-jump-tables)
