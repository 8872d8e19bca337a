$(call test_suite,soft-float,tests/sim/isa/soft_float)
