$(call linux_program,test_patient,tests/firmware/mswat/patient.cpp)
$(call test_suite,diagnosis,$(addprefix tests/firmware/mswat/,clinic.cpp diagnosis_test.cpp) \
  harness/faults harness/names.cpp $(MACHINE_SOURCES) $(GUEST_SOURCES),$(MACHINE_MODELS),\
  $(KERNEL) $(MSWAT_ROM) $(BUILD)/programs/test_patient.elf)
