guest_tests := tests/firmware/programs
$(call linux_program,test_hello,$(guest_tests)/hello.cpp)
$(call linux_program,test_four_threads,$(guest_tests)/four_threads.cpp)
$(call linux_program,test_system,\
  $(patsubst %,$(guest_tests)/%cases.cpp,thread_ memory_ file_ signal_) $(guest_tests)/cases.cpp)
# The linker warns of libgomp's dlopen, which only OpenACC calls.
without_dlopen := -Wl,--wrap=dlopen,--defsym=__wrap_dlopen=abort
$(call linux_program,test_library,$(guest_tests)/library_cases.cpp $(guest_tests)/cases.cpp,\
  -fopenmp $(without_dlopen))
$(call firmware,sbi_check,firmware/boot $(guest_tests)/sbi_check.cpp,firmware/kernel/kernel.ld)

KERNEL_TEST_FILES := $(KERNEL) $(BUILD)/firmware/sbi_check.elf \
  $(patsubst %,$(BUILD)/programs/test_%.elf,hello four_threads system library)

$(call test_suite,kernel,$(addprefix tests/firmware/,guest_run.cpp kernel_test.cpp loader_test.cpp) \
  $(GUEST_SOURCES) $(ISS_SOURCES),,$(KERNEL_TEST_FILES))
$(call test_suite,kernel_on_rtl,$(addprefix tests/firmware/,guest_run.cpp kernel_on_rtl_test.cpp) \
  $(GUEST_SOURCES) $(ISS_SOURCES) $(MACHINE_SOURCES),$(MACHINE_MODELS),$(KERNEL_TEST_FILES))
