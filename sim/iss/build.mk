ISS_SOURCES := sim/iss sim/dram.cpp sim/spill_file.cpp
