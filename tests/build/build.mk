$(call test_suite,build,tests/build,,$(call installed,synth))
