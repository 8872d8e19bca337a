// Defines SYMBOL as a sim::EmbeddedFile that holds the bytes of the file at PATH.
  .section .rodata
  .balign 16
1:
  .incbin PATH
2:

  .section .data.rel.ro, "aw"
  .balign 8
  .globl SYMBOL
SYMBOL:
  .quad 1b, 2b - 1b

  .section .note.GNU-stack, "", @progbits
