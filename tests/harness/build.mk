$(call linux_program,test_echo,tests/harness/programs/echo.cpp)
$(call linux_program,test_small_sums,tests/harness/programs/small_sums.cpp)

$(call test_suite,harness,tests/harness $(HARNESS_SOURCES),$(HARNESS_EXTRAS),\
  $(BUILD)/mswat $(BUILD)/programs/test_echo.elf $(BUILD)/programs/test_small_sums.elf)
