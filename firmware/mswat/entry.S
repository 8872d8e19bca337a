# The two places where the hub starts a freshly reset core in diagnosis mode.
  .include "generated/soc.inc"
  .section .text.entry, "ax"
  .option norvc
  .option norelax
  .globl firmware_entry, routine_entry

firmware_entry:
  j 1f
routine_entry:
  j rom_routine

1:
  li sp, HubBase + HubStack + HubStackBytes
  call take_turn
2:
  wfi
  j 2b
