# Each folder here with a main.cpp is a workload, and becomes $(BUILD)/programs/NAME.elf.
WORKLOADS := $(patsubst firmware/workloads/%/,%,$(dir $(wildcard firmware/workloads/*/main.cpp)))
WORKLOAD_PROGRAMS := $(WORKLOADS:%=$(BUILD)/programs/%.elf)
# Without the last two, every square root, minimum and maximum would call the library.
WORKLOAD_FLAGS := -fno-exceptions -fno-math-errno -ffinite-math-only

workload_folders = $(addprefix firmware/workloads/,$(1) $(if $(filter mpeg%,$(1)),video))
$(foreach name,$(WORKLOADS),\
  $(call linux_program,$(name),$(call workload_folders,$(name)),$(WORKLOAD_FLAGS)))
