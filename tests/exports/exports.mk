# make exports-check   opens our MD2 and MD3 exports in Assimp, which needs libassimp-dev

EXPORTS_CHECK := $(BUILD)/exports-check

$(EXPORTS_CHECK): $(call objects,tests/exports/assimp.c) $(TEST_SUPPORT) $(LIBRARY)
	@$(LINK) $^ $(LIBS) $(shell $(PKG_CONFIG) --libs cmocka assimp) -o $@

.PHONY: exports-check
exports-check: $(EXPORTS_CHECK)
	@$(EXPORTS_CHECK)
