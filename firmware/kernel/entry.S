# The ways into and out of the kernel. In user mode sscratch points to the running Thread, and in
# the kernel it is zero. tp points to this core's Core, whose stack lies right below it.
  .equ ThreadCore, 256  # thread.h pins this offset.
  .equ SatpSv39, 8 << 60

# A Thread starts with the pc and then x1 to x31.
.macro each_register_but_sp operation
  \operation x1, 8(sp)
  .irp n, 3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
    \operation x\n, 8 * \n(sp)
  .endr
.endm

.macro each_fp_register operation
  .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
    \operation f\n, 8 * \n(a0)
  .endr
.endm

# Every hart arrives here at the physical address, with its id in a0.
  .section .text.kernel_entry, "ax"
  .global kernel_entry
kernel_entry:
  ld t0, root_table_address
  lwu t0, 0(t0)
  li t1, SatpSv39
  or t0, t0, t1
  # Once paging is on, the next fetch from here faults, and so arrives where the jump would.
  ld t1, paged_entry_address
  csrw stvec, t1
  csrw satp, t0
  jr t1

  .balign 8
paged_entry_address:
  .dword paged_entry
paged_entry:
  lla t0, trap_vector
  csrw stvec, t0
  csrw sscratch, zero
  lla t0, core_addresses
  slli t1, a0, 3
  add t0, t0, t1
  ld tp, 0(t0)
  mv sp, tp
  call kernel_main
  j resume_thread

  .balign 4
trap_vector:
  csrrw sp, sscratch, sp
  beqz sp, trap_in_kernel
  each_register_but_sp sd
  csrrw t0, sscratch, zero
  csrr t1, sepc
  sd t0, 16(sp)
  sd t1, 0(sp)
  mv a0, sp
  ld tp, ThreadCore(sp)
  mv sp, tp
  call handle_trap
resume_thread:  # The one in a0.
  mv sp, a0
  ld t0, 0(sp)
  csrw sepc, t0
  csrw sscratch, sp
  each_register_but_sp ld
  ld sp, 16(sp)
  sret

# The stack pointer may be what went wrong.
trap_in_kernel:
  csrw sscratch, zero
  lla sp, emergency_stack_top
  j handle_trap_in_kernel

  .bss
  .balign 16
  .skip 256
emergency_stack_top:

  .text
  .option push
  .option arch, +d
  .global save_fp_registers, load_fp_registers
save_fp_registers:
  each_fp_register fsd
  frcsr t0
  sd t0, 256(a0)
  ret

load_fp_registers:
  each_fp_register fld
  ld t0, 256(a0)
  fscsr t0
  ret
  .option pop

# The page at UserEnd.
  .section .user_code, "ax"
  .option norvc
  .global user_code
user_code:
  # Signal handlers return here. Unwinders know a signal frame by exactly these two instructions.
  li a7, 139  # rt_sigreturn
  ecall
  # A long system call passes through here between its slices, which ends the kernel entry.
  nop
  ecall
