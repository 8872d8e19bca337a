$(BUILD)/host/tests/rtl/resilience/%: \
  private HOST_FLAGS += -DYOSYS='"$(YOSYS)"' -DPYTHON='"$(PYTHON)"'
$(call test_suite,hub_proofs,tests/rtl/resilience,,$(call installed,synth))
