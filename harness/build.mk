HARNESS_SOURCES := harness $(addprefix harness/,campaign experiment faults report) \
  $(MACHINE_SOURCES) $(GUEST_SOURCES) $(ISS_SOURCES)
HARNESS_EXTRAS := $(call embed,$(BUILD)/report_head.bin $(BUILD)/report_tail.bin) \
  $(MACHINE_MODELS) $(call embed,$(KERNEL) $(MSWAT_ROM) $(WORKLOAD_PROGRAMS))

$(call host_program,$(BUILD)/mswat,harness/cli $(HARNESS_SOURCES),$(HARNESS_EXTRAS))
all: $(BUILD)/mswat
