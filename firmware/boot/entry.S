# The reset vector and the M-mode trap vector. mscratch holds the top of this hart's stack.
  .include "generated/soc.inc"
  .equ StackShift, 9
  .equ FrameBytes, 128

# The registers that C++ code may change, a0 to a7 first.
.macro each_caller_saved operation
  .set offset, 0
  .irp register, a0, a1, a2, a3, a4, a5, a6, a7, t0, t1, t2, t3, t4, t5, t6, ra
    \operation \register, offset(sp)
    .set offset, offset + 8
  .endr
.endm

  .section .text.reset, "ax"
  .global reset
reset:
  csrr a0, mhartid
  addi t0, a0, 1
  slli t0, t0, StackShift
  lla sp, machine_stacks
  add sp, sp, t0
  lla t0, trap_vector
  csrw mtvec, t0
  j boot_main

  .balign 4
trap_vector:
  csrrw sp, mscratch, sp
  addi sp, sp, -FrameBytes
  each_caller_saved sd
  mv a0, sp
  call machine_trap
  each_caller_saved ld
  addi sp, sp, FrameBytes
  csrrw sp, mscratch, sp
  mret

# Only a hardware fault leads here. The illegal instruction shows it to the fatal-trap detector.
  .global firmware_panic
firmware_panic:
  lla t0, 1f
  csrw mtvec, t0
  unimp
  .balign 4
1:
  j end_after_panic

# Loads every register from the state words at a0 and mstatus from a1, and returns from M-mode.
  .global load_registers_and_return
load_registers_and_return:
  .option push
  .option arch, +d
  .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
    fld f\n, 8 * (StateFp0 + \n)(a0)
  .endr
  ld t0, 8 * StateFcsr(a0)
  fscsr t0
  .option pop
  csrw mstatus, a1
  .irp n, 1,2,3,4,5,6,7,8,9,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,10
    ld x\n, 8 * \n(a0)
  .endr
  mret
