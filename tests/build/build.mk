$(BUILD)/host/tests/build/%: private HOST_FLAGS += -DYOSYS='"$(YOSYS)"' -DPYTHON='"$(PYTHON)"'
$(call test_suite,build,tests/build,,$(call installed,synth))
