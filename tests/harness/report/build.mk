$(call test_suite,report,tests/harness/report $(HARNESS_SOURCES),$(HARNESS_EXTRAS))
