$(call verilate,fp_bench,tests/rtl/fpu/fp_bench.sv,--assert)
$(call test_suite,fpu,tests/rtl/fpu tests/sim/isa/soft_float/cases.cpp,$(call model,fp_bench))
