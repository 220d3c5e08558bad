# make fuzz                                  every parser in turn, for five minutes each
# make fuzz PARSERS="glb md2" FUZZ_SECONDS=30
# Needs clang and libclang-rt-dev. An input that fails is saved as build/fuzz/found/PARSER-*; once
# the fault is fixed, move it to tests/fuzz/found/, where `make test` replays it.

FUZZ_SECONDS ?= 300
FUZZ_BUILD := $(BUILD)/fuzz
FUZZER := $(FUZZ_BUILD)/fuzzer
PARSERS ?= $$($(FUZZER))

$(BUILD)/fuzzer: $(call objects,tests/fuzz/fuzz.c tests/fuzz/mutate.c) $(TEST_SUPPORT) $(LIBRARY)
	@$(LINK) -fsanitize=fuzzer $^ $(LIBS) $(shell $(PKG_CONFIG) --libs cmocka) -o $@

# Each parser is a target, fuzz-PARSER, so that as many run at once as there are processors.
.PHONY: fuzz fuzzer
fuzzer:
	@$(MAKE) --no-print-directory CC=clang BUILD=$(FUZZ_BUILD) CFLAGS='-O1 -g' \
		SANITIZE=fuzzer-no-link,address,undefined $(FUZZER)

fuzz: fuzzer
	@$(MAKE) --no-print-directory -k $$(printf 'fuzz-%s ' $(PARSERS))

fuzz-%:
	@mkdir -p $(FUZZ_BUILD)/found $(FUZZ_BUILD)/corpus/$*
	@if ZOE_FUZZ=$* $(FUZZER) -max_total_time=$(FUZZ_SECONDS) -max_len=8192 -timeout=20 \
		-rss_limit_mb=3072 -artifact_prefix=$(FUZZ_BUILD)/found/$*- $(FUZZ_BUILD)/corpus/$* \
		> $(FUZZ_BUILD)/$*.log 2>&1; \
	then echo "$*: $$(grep -a DONE $(FUZZ_BUILD)/$*.log)"; \
	else grep -av '^#[0-9]' $(FUZZ_BUILD)/$*.log | tail -n 60; exit 1; fi

# This test fails each request to an arena, not only the arena's own few allocations.
$(BUILD)/tests/fuzz/test_out_of_memory: LIBS += \
	$(foreach verb,take zeroed copy text append,-Wl,--wrap=zoe_arena_$(verb))
