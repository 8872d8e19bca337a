ISS_SOURCES := sim/iss sim/dram.cpp
