$(call verilate,memory_bench,tests/rtl/memory/memory_bench.sv,sim/machine/state.vlt)
$(call test_suite,memory,tests/rtl/memory sim/dram.cpp sim/spill_file.cpp sim/machine/state_table.cpp \
  sim/machine/coherent_read.cpp,$(call model,memory_bench))
