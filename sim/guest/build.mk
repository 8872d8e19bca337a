GUEST_SOURCES := sim/guest

# Linux's names for its system calls, as {number, "name"} pairs, from the cross compiler's headers.
$(GENERATED)/system_calls.inc: | $(call installed,build)
	$(call announce,generate)
	$(Q)$(RISCV)gcc -E -dM -include sys/syscall.h -x c /dev/null \
	  | sed -nE 's/^#define SYS_(\w+) .*/{SYS_\1, "\1"},/p' | sort \
	  | $(RISCV)gcc -E -P -imacros sys/syscall.h -x c - > $@

$(call host_objects,sim/guest/result.cpp): $(GENERATED)/system_calls.inc
