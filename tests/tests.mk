# Each tests/LAYER/test_NAME.c is one cmocka program. `make test ONLY=raster` runs those whose path
# holds that word, or one of several. Other .c files in tests/support/ are shared by all.

TEST_SOURCES := $(foreach file,$(wildcard tests/*/test_*.c),\
	$(if $(strip $(foreach word,$(or $(ONLY),test_),$(findstring $(word),$(file)))),$(file)))
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES))
TEST_SUPPORT := $(BUILD)/libsupport.a
TEST_RUNS := $(addsuffix .run,$(TEST_PROGRAMS))

$(TEST_SUPPORT): $(call objects,$(wildcard tests/support/*.c))

$(TEST_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o $(TEST_SUPPORT) $(VIEWER) $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) $^ $(LIBS) $(shell $(PKG_CONFIG) --libs cmocka) -o $@

# Tests run from the top folder. ZOE_BUILD tells them where the programs are, and ZOE_RUNNER what
# emulator starts them.
run_test = ZOE_BUILD=$(BUILD) ZOE_RUNNER='$(RUNNER)' $(RUNNER) $< > $<.log 2>&1; status=$$?; \
	if [ $$status = 0 ]; then echo "$$(grep -a '^\[  PASSED' $<.log | tr -d '\r') $(<:$(BUILD)/tests/%=%)"; \
	else cat $<.log; fi; exit $$status

.PHONY: test $(TEST_RUNS)
test: $(TEST_RUNS)
$(TEST_RUNS): %.run: %
	@$(run_test)
