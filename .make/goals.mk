# What users ask for. It is read after every build.mk, since it gathers what they declared.

.PHONY: all always clean demo help test
all: $(GENERATED_CONSTANTS)

test: all $(TEST_PROGRAMS) $(TEST_NEEDS)
	$(Q)$(PYTHON) .make/run_tests.py $(TEST_PROGRAMS)

# A campaign resumes from its database, so the demo starts without one.
demo: all
	@rm -f $(BUILD)/demo.db*
	$(BUILD)/mswat campaign lu -o $(BUILD)/demo.db -n 56 --kind stuck0,stuck1

clean:
	rm -rf $(BUILD)

help:
	@printf '%-24s %s\n' \
	  'make' 'builds $(BUILD)/mswat, installing first what that needs' \
	  'make demo' 'runs a campaign of 56 stuck-at faults' \
	  'make test' 'runs every test' \
	  'make test-SUITE' 'runs one of: $(notdir $(TEST_PROGRAMS))' \
	  'make lint' 'runs every linter; `make format` fixes the layout' \
	  'make synth-check' 'checks with Yosys that the RTL is synthesizable' \
	  'make luts CONFIG=small' 'counts the FPGA resources of one tile' \
	  'make check-slurm' 'runs a campaign on a two-node Slurm on loopback, as root' \
	  'make bench' 'measures speed and memory' \
	  'make CONFIG=FILE.toml' 'builds a machine of other sizes (see docs/building.md)'
