/* One image: the boot firmware at its physical address, then the kernel in the upper half. */
INCLUDE generated/soc.ld
KernelOffset = 0xffffffc000000000;
ENTRY(reset)

PHDRS {
  boot PT_LOAD;
  kernel PT_LOAD;
}

SECTIONS {
  . = DramBase;
  .boot : {
    KEEP(*(.text.reset))
    */firmware/boot/*.o(.text .text.* .rodata .rodata.* .srodata .srodata.*)
    . = ALIGN(LineBytes);
    */firmware/boot/*.o(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.*)
  } :boot
  /* One PMP entry covers a power of two. */
  boot_end = DramBase + MAX(PageBytes, 1 << LOG2CEIL(. - DramBase));
  supervisor_entry = boot_end;

  . = boot_end + KernelOffset;
  .text : AT(boot_end) {
    KEEP(*(.text.kernel_entry))
    *(.text .text.*)
    *(.rodata .rodata.* .srodata .srodata.*)
    . = ALIGN(PageBytes);
    KEEP(*(.user_code))
    . = ALIGN(PageBytes);
  } :kernel
  .data : { *(.data .data.* .sdata .sdata.*) } :kernel
  /* DRAM starts zeroed, so nothing clears this. */
  .bss : { *(.sbss .sbss.* .bss .bss.*) } :kernel

  .init_array : { KEEP(*(.init_array*)) }
  ASSERT(SIZEOF(.init_array) == 0, "nothing runs constructors: make the variable constinit")
  /DISCARD/ : { *(.eh_frame .note.* .comment .riscv.attributes) }
}
