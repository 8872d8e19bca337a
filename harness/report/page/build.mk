# What every HTML report begins and ends with.

VEGA ?= /usr/share/javascript/vega
VEGA_COPYRIGHT ?= /usr/share/doc/libjs-vega/copyright

$(BUILD)/report_head.bin: harness/report/page/head.html
	$(call announce,copy)
	$(Q)cp $< $@

$(BUILD)/report_tail.bin: harness/report/page/make_tail.sh harness/report/page/figures.js \
  | $(call installed,build)
	$(call announce,bundle)
	$(Q)$< $(VEGA) $(VEGA_COPYRIGHT) > $@
