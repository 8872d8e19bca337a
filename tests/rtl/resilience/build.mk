$(call test_suite,hub_proofs,tests/rtl/resilience,,$(call installed,synth))
