# make test-report    tries compare's HTML report in headless Chromium
# make test-install   installs from the tarball and from a clone, and uses the result

$(filter $(BUILD)/tests/app/%,$(TEST_RUNS)): | $(PROGRAM)

# This one calls the parser directly, and so links what the program links.
$(BUILD)/tests/app/test_usage: LIBS := $(APP) $(VIEWER) $(LIBRARY) $(LIBS) $(SDL2_LIBS)
$(BUILD)/tests/app/test_usage: $(APP)

.PHONY: test-report test-install
test-report: $(PROGRAM)
	@sh .ci/install-packages chromium
	@tests/app/check-report $(PROGRAM) $(BUILD)/report

test-install: dist
	@sh .ci/install-packages clang git groff-base
	@tests/app/check-install $(TARBALL)
