$(call test_suite,iss,tests/sim/iss tests/sim/programs $(ISS_SOURCES))
