# Where the tools are.

MSWAT_TOOLS ?= $(CURDIR)/.tools

CCACHE := $(shell command -v ccache)
export CCACHE_BASEDIR := $(CURDIR)
CXX := clang++-19
PYTHON := /usr/bin/python3 -B
RISCV := riscv64-linux-gnu-
VERILATOR := $(MSWAT_TOOLS)/bin/verilator
VERILATOR_INCLUDE := $(MSWAT_TOOLS)/share/verilator/include
