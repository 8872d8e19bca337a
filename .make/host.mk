# C++ that runs on the host.

WARNINGS := -Wall -Wextra -Werror
HOST_FLAGS = -std=c++20 -O2 $(WARNINGS) -I. -isystem $(BUILD) $(VERILATED_FLAGS)
HOST_LIBRARIES := -lfmt -lboost_program_options -ltomlplusplus -lSQLiteCpp -lsqlite3 -lelf \
  -ldw -lcrypto -llz4 -lz
LINK_FLAGS := -fuse-ld=lld -pthread -Wl,--as-needed

# $(call host_objects,PATHS)
host_objects = $(patsubst %,$(BUILD)/host/%.o,$(call sources,$(1)))

# $(call host_program,FILE,PATHS,EXTRAS) links the sources with models and embedded files.
host_program = $(eval $(host_program_rule))
define host_program_rule
HOST_SOURCES += $(call sources,$(2))
$(1): $(call host_objects,$(2)) $(3)
	$$(call announce,link)
	$$(Q)$$(CXX) $$(LINK_FLAGS) $$^ $$(HOST_LIBRARIES) -o $$@
endef

$(BUILD)/host/%.cpp.o: %.cpp | $(GENERATED_CONSTANTS)
	$(call announce,compile)
	$(Q)$(CCACHE) $(CXX) $(HOST_FLAGS) -MD -MP -MF $@.dep -c $< -o $@

# $(call embed,FILES) names objects that carry built .elf or .bin files (see sim/embedded_file.h).
embed = $(addsuffix .o,$(1))

define embed_file
$(call announce,embed)
$(Q)$(CXX) -DPATH='"$<"' -DSYMBOL=embedded_$(subst -,_,$(subst .,_,$(<F))) \
  -c .make/embedded_file.S -o $@
endef

$(BUILD)/%.elf.o: $(BUILD)/%.elf .make/embedded_file.S
	$(embed_file)

$(BUILD)/%.bin.o: $(BUILD)/%.bin .make/embedded_file.S
	$(embed_file)
