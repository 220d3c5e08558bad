# `make bench-reports` gives the processor time of the slowest comparisons, on all threads together.

REPORTS := $(BUILD)/reports

$(REPORTS)/write-models: $(call objects,tests/measure/reports.c) $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) $^ $(LIBS) -o $@

.PHONY: bench-reports
bench-reports: SHELL := bash
bench-reports: $(REPORTS)/write-models $(BUILD)/zoetrope
	@$< $(REPORTS)
	@row() { TIMEFORMAT="$$1: %1U s"; time $(BUILD)/zoetrope compare $(REPORTS)/$$2 "$${@:3}" > /dev/null 2>&1; }; \
	row 'A report on a minute of motion' 60-seconds.glb --out $(REPORTS)/report.html && \
	row 'A report on ten minutes' 600-seconds.glb --out $(REPORTS)/report.html && \
	row '--budget on a still model' 0-seconds.glb --budget 200k

$(BUILD)/tests/measure/test_comparing.run: | $(BUILD)/zoetrope
