// The ROM routine drives both bit values through every physical register, RAT and ROB entry,
// decoder lane, ALU, address unit and write bus. It is assembly because it must choose registers,
// lanes and issue cycles. It checks nothing itself: good cores all end in the same state, and agree
// with each other's traces. Nothing from DRAM reaches that state: any core may have written it.
  .include "generated/soc.inc"
  .option arch, +d
  .option norelax
  .option norvc
  .altmacro
  .text
  .globl rom_routine

  .equ FpDirty, 3 << 13
  .equ Scratch, DramBase + DramBytes - 8 * PageBytes  // A line per core, put back as it was.

// Folds a value into the running hash in sscratch. Uses t5 and t6.
.macro absorb value
  csrr t5, sscratch
  srli t6, t5, 59
  slli t5, t5, 5
  or t5, t5, t6
  add t5, t5, \value
  csrw sscratch, t5
.endm

.macro operate op, file, rd, rs1, rs2
  \op \file\rd, \file\rs1, \file\rs2
.endm

// One instruction for each register of a file, from register `first` up. Its sources are the
// registers `lag1` and `lag2` before it, round the file.
.macro lap op, file, first, lag1, lag2
  .set size, 32 - \first
  .set n, 0
  .rept size
    .set target, \first + n
    .set source1, \first + (n + size - \lag1) % size
    .set source2, \first + (n + size - \lag2) % size
    operate \op, \file, %target, %source1, %source2
    .set n, n + 1
  .endr
.endm

// Ends a loop that leaves no register free, and counts in mscratch.
.macro repeat_from start
  csrrw x1, mscratch, x1
  addi x1, x1, -1
  beqz x1, 9f
  csrrw x1, mscratch, x1
  j \start
9:
  csrrw x1, mscratch, x1
.endm

// Makes `rd` a copy of `rs` that comes so late that all its readers are waiting by then. They
// become ready together, and so spread over all units of their kind. s2 holds one.
.macro late rd, rs
  div \rd, \rs, s2
  div \rd, \rd, s2
.endm

// `access` on each of `units` address units in turn: after 0, 1, ... others that go to scratch.
.macro on_each_unit units, access, data, address
  .set others, 0
  .rept \units
    late t0, zero
    add t1, t0, s0
    add t2, t0, \address
    .rept others
      \access \data, 8(t1)
    .endr
    \access \data, 0(t2)
    .set others, others + 1
  .endr
.endm

// The handler for the wild accesses below: hashes the address that faulted, and steps over them.
  .balign 4
skip_access:
  csrr t4, mtval
  absorb t4
  csrr t4, mepc
  jr 4(t4)

rom_routine:
  li t0, FpDirty
  csrs mstatus, t0
  lla t0, skip_access
  csrw mtvec, t0

// Registers. Free lists are first in, first out, so a long enough chain passes through them all.
  li t0, 2
  csrw mscratch, t0
registers:
  csrr x31, mscratch
  andi x31, x31, 1
  addi x31, x31, -1  // All ones, and then all zeros.
  .irp start, f28, f29, f30, f31
    fmv.d.x \start, x31
  .endr
  .rept IntRegisters / 31 + 3
    lap or, x, 1, 1, 1
  .endr
  mv t0, x31
  absorb t0
  .rept FpRegisters / 32 + 2
    lap fsgnj.d, f, 0, 4, 4
  .endr
  .irp end, f28, f29, f30, f31
    fmv.x.d t0, \end
    absorb t0
  .endr
  repeat_from registers

// RAT and ROB entries. Every register holds a different value, and every sum keeps any error for
// good. The no-ops take ROB entries but no registers, so the two never stay in step.
  li x1, 0x9e3779b97f4a7c15
  mv x31, x1
  .set n, 2
  .rept 30
    operate mul, x, %n, %(n - 1), 31
    .set n, n + 1
  .endr
  li x30, RobEntries / 8 + IntRegisters / 64
  csrw mscratch, x30
tags:
  .rept 3
    lap add, x, 1, 0, 5
    lap add, x, 1, 7, 0
  .endr
  .rept 29
    nop
  .endr
  repeat_from tags
  .set n, 0
  .rept 29
    operate add, x, 29, 29, %n
    .set n, n + 1
  .endr
  add x1, x30, x31
  absorb x1
  absorb x29

// The same entries with FP tags.
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    fcvt.d.l f\n, x\n
  .endr
  .irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    fcvt.d.l f\n, x\n
  .endr
  li t0, RobEntries / 16
fp_tags:
  lap fadd.d, f, 0, 0, 9
  lap fsub.d, f, 0, 11, 0
  addi t0, t0, -1
  bnez t0, fp_tags

// From here on s0 points at this core's scratch line, whose first words wait in s10 and s11.
  csrr s0, mhartid
  slli s0, s0, 6
  li t0, Scratch
  add s0, s0, t0
  ld s10, 0(s0)
  ld s11, 8(s0)
  li s2, 1

// A store's data tag, of either file, in every ROB entry.
.irp store, <sd s3>, <fsd f3>
  .rept RobEntries
    \store, 0(s0)
  .endr
.endr

// Decoder lanes. Each block has an odd length, so its copies fall on every lane.
  .balign LineBytes
  .rept Width
    lui x31, 0xfffff
    add a0, a0, x31
    lui x1, 0
    add a1, a1, x1
    addw x1, a0, a1
    addi x31, x1, 0x555
    fmv.x.d a2, f30
    sd a2, 0(s0)
    lui x2, 0
    add a0, a0, x2
    xor x2, x31, a2
  .endr
  .option rvc
  .rept 2 * Width
    c.addi a0, 21
    c.add a1, a0
    c.xor a0, a1
  .endr
  .option norvc
  absorb a0
  absorb a1

// Units and their write buses, with s1 all ones and all zeros. Twice each, the second time from a
// warm cache.
  li s1, -1
  li s3, 4
units:
  late t0, s1
  .irp rd, a0, a1, a2, a3
    or \rd, t0, zero
  .endr
  late t0, s1
  .irp rd, a4, a5, a6, a7
    mul \rd, t0, s2
  .endr
  csrw mscratch, s1
  csrr s4, mscratch
  fmv.d.x f0, s1
  fmv.x.d s5, f0
  .irp value, t0, a0, a1, a2, a3, a4, a5, a6, a7, s4, s5
    absorb \value
  .endr

  sd s1, 0(s0)
  late t0, s0
  .irp rd, a0, a1, a2, a3
    ld \rd, 0(t0)
  .endr
  .irp value, a0, a1, a2, a3
    sd \value, 8(s0)
  .endr

// Address units: an address outside the map, and then the last or first byte of DRAM, which a
// store leaves as it is.
  on_each_unit LoadUnits, lb, a0, s1
  on_each_unit StoreUnits, sb, a0, s1
  li s4, DramBytes - 1
  and s4, s4, s1
  li t0, DramBase
  add s4, s4, t0
  on_each_unit LoadUnits, lb, a0, s4
  on_each_unit StoreUnits, sb, a0, s4

  not s1, s1
  addi s3, s3, -1
  beqz s3, 1f
  j units
1:
  sd s10, 0(s0)
  sd s11, 8(s0)
  .irp private, s0, s10, s11, t1, a0, a1, a2, a3
    li \private, 0
  .endr
2:
  wfi
  j 2b
