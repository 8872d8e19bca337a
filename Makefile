# The rules live in .make/. Each folder says what it builds in its own build.mk.

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL),0)
  MAKEFLAGS += --jobs=$(shell nproc)
endif
SHELL := bash
.SHELLFLAGS := -o pipefail -c

CONFIG ?= paper
ifeq ($(CONFIG),paper)
  BUILD := build
else
  CONFIG_FILE := $(firstword $(wildcard rtl/configs/$(CONFIG).toml $(filter %.toml,$(CONFIG))))
  BUILD := build/configs/$(basename $(notdir $(CONFIG)))
  $(if $(CONFIG_FILE),,$(error there is no configuration `$(CONFIG)`. Give the path of a .toml \
    file, or one of: paper $(basename $(notdir $(wildcard rtl/configs/*.toml)))))
endif

# `make VERBOSE=1` shows whole commands in place of one line for each.
Q := $(if $(VERBOSE),,@)
announce = @mkdir -p $(@D) && printf '  %-9s %s\n' $(1) $@ >&2

# $(call sources,PATHS): each path is a file, or a folder that stands for the sources right in it.
sources = $(sort $(foreach path,$(1),\
  $(if $(suffix $(path)),$(path),$(wildcard $(path)/*.cpp $(path)/*.S))))
find_files = $(if $(wildcard $(1)),$(sort $(shell find $(wildcard $(1)) -name '$(2)')))

include .make/tools.mk .make/generated.mk .make/host.mk .make/verilate.mk .make/riscv.mk
include .make/test.mk
include $(foreach folder,rtl firmware sim harness tests,$(call find_files,$(folder),build.mk))
include .make/goals.mk .make/lint.mk
-include $(call find_files,$(addprefix $(BUILD)/,host models firmware programs),*.dep)
