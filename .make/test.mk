# GoogleTest suites.

$(BUILD)/tests/%: private HOST_LIBRARIES += -lgmock -lgtest -lgtest_main -lmpfr -lgmp
$(BUILD)/host/tests/%: private HOST_FLAGS += -O1 -DBUILD_DIR='"$(BUILD)"' \
  -DPYTHON='"$(PYTHON)"' -DYOSYS='"$(YOSYS)"'

# $(call test_suite,NAME,PATHS,EXTRAS,NEEDS) makes $(BUILD)/tests/NAME and the target test-NAME.
# EXTRAS are models and embedded files to link. NEEDS are files that the tests open as they run.
test_suite = $(call host_program,$(BUILD)/tests/$(1),$(2),$(3))$(eval $(test_suite_rule))
define test_suite_rule
TEST_PROGRAMS += $(BUILD)/tests/$(1)
TEST_NEEDS += $(4)
$(call uses_models,$(filter tests/%,$(2)),$(notdir $(patsubst %/,%,$(dir $(filter %.a,$(3))))))
.PHONY: test-$(1)
test-$(1): $(BUILD)/tests/$(1) $(4)
	$$(Q)$$< $$(if $$(FILTER),--gtest_filter='$$(FILTER)')
endef
