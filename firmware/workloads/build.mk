# Each folder here is a workload, and becomes $(BUILD)/programs/NAME.elf.
WORKLOADS := $(patsubst firmware/workloads/%/,%,$(dir $(wildcard firmware/workloads/*/main.cpp)))
WORKLOAD_PROGRAMS := $(WORKLOADS:%=$(BUILD)/programs/%.elf)
# Without the last two, every square root, minimum and maximum would call the library.
WORKLOAD_FLAGS := -fno-exceptions -fno-math-errno -ffinite-math-only

$(foreach name,$(WORKLOADS),\
  $(call linux_program,$(name),firmware/workloads/$(name),$(WORKLOAD_FLAGS)))
