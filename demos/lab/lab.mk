# `make lab` checks demos/lab/exercises.c, and `make lab SOLUTIONS=1` checks our solutions.
# It builds only the lab and the maths, so it needs no library.

LAB_SOURCES := $(filter-out %/view.c,$(wildcard demos/lab/*.c)) src/core/maths.c tests/course/lab.c

$(BUILD)/lab: $(call objects,$(LAB_SOURCES))
	@$(LINK) $^ -lm -o $@

.PHONY: lab
lab: $(BUILD)/lab
	@$(RUNNER) $< $(if $(SOLUTIONS),--solutions)

# Unwritten and wrong functions ignore some of their parameters.
$(foreach file,demos/lab/exercises.c demos/lab/mistakes.c,\
	$(call objects,$(file)) $(call checks,$(file))): WARNINGS += -Wno-unused-parameter
