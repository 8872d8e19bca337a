$(call test_suite,campaign,tests/harness/campaign $(HARNESS_SOURCES),$(HARNESS_EXTRAS),\
  $(BUILD)/mswat $(BUILD)/programs/test_small_sums.elf)

# Apart from `make test`, since it needs root and Slurm's daemons.
.PHONY: check-slurm
check-slurm: $(BUILD)/mswat $(BUILD)/programs/test_small_sums.elf | $(call installed,slurm)
	$(Q)unshare --net --uts tests/harness/campaign/check_slurm.sh $(abspath $^)
