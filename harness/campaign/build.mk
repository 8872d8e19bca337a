# A database names the sources that decide its rows. Those of the reports and the command line do
# not, so a build that differs only there can resume it.
HASHED_RTL := $(CONFIG_PACKAGE) $(filter-out rtl/config_pkg.sv,$(call find_files,rtl,*.sv))
HASHED_SIMULATOR := $(foreach pattern,*.h *.cpp,\
  $(call find_files,sim $(addprefix harness/,campaign experiment faults),$(pattern)))
hash_constant = echo "inline constexpr const char* $(1) = \"$$(cat $(2) | sha256sum | cut -c-64)\";"

$(GENERATED)/source_hashes.h: $(HASHED_RTL) $(HASHED_SIMULATOR)
	$(call announce,generate)
	$(Q)($(call hash_constant,RtlHash,$(HASHED_RTL)) && \
	  $(call hash_constant,SimulatorHash,$(HASHED_SIMULATOR))) > $@

$(call host_objects,harness/campaign/identity.cpp): $(GENERATED)/source_hashes.h
