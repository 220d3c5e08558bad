# `make golden` records what every lesson draws now, and leaves the pictures to be looked at.

.PHONY: golden
golden: $(BUILD)/tests/demos/test_golden
	@ZOE_BUILD=$(BUILD) $(RUNNER) $< --record
