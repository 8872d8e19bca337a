$(call linux_program,test_echo,tests/harness/programs/echo.cpp)
$(call linux_program,test_small_sums,tests/harness/programs/small_sums.cpp)
$(call linux_program,test_flawed,tests/harness/programs/flawed.cpp)
$(call linux_program,test_unpack,tests/harness/programs/unpack.cpp)

$(call test_suite,harness,tests/harness $(HARNESS_SOURCES) \
  $(addprefix tests/sim/programs/,assembler.cpp runtime.cpp),$(HARNESS_EXTRAS),\
  $(BUILD)/mswat $(patsubst %,$(BUILD)/programs/test_%.elf,echo small_sums flawed unpack))
