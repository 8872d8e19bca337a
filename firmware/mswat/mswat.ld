/* The diagnosis firmware is all in ROM. It has no variables but those on its stack. */
INCLUDE generated/soc.ld
ENTRY(firmware_entry)

SECTIONS {
  . = RomBase;
  .text : {
    KEEP(*(.text.entry))
    *(.text .text.* .rodata .rodata.* .srodata .srodata.*)
  }
  ASSERT(. <= RomBase + RomBytes, "the mSWAT firmware is larger than the ROM")
  .variables : { *(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.*) }
  ASSERT(SIZEOF(.variables) == 0, "the mSWAT firmware has no memory for variables: use the vote")
  ASSERT(firmware_entry == FirmwareEntry && routine_entry == RomRoutineEntry, "misplaced entry")
  /DISCARD/ : { *(.comment .note.* .eh_frame) }
}
