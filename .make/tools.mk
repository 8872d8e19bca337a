# Where the tools are, and their installation.

MSWAT_TOOLS ?= .tools
TOOLS := $(abspath $(MSWAT_TOOLS))

CCACHE := $(shell command -v ccache)
export CCACHE_BASEDIR := $(CURDIR)
CXX := clang++-19
PYTHON := /usr/bin/python3 -B
RISCV := riscv64-linux-gnu-
VERILATOR := $(TOOLS)/bin/verilator
VERILATOR_INCLUDE := $(TOOLS)/share/verilator/include
VERILATOR_IS_DEBIANS = $(filter 5.006,$(shell $(VERILATOR) --version))
YOSYS := $(TOOLS)/bin/yosys

# $(call installed,GROUP): a prerequisite that installs the tools of `build`, `lint` or `synth`.
# They are checked on every run, since packages can go away while a build folder stays.
installed = $(if $(filter no,$(SETUP)),,setup-$(1))

.PHONY: setup setup-build setup-lint setup-synth setup-slurm
setup: setup-build setup-lint setup-synth
setup-build setup-lint setup-synth setup-slurm:
	$(Q).make/setup.sh $(TOOLS) $(@:setup-%=%)
