# `make test-web` does whole tasks on the page in headless Chromium, and the main one in Firefox.
# CHROMIUM and FIREFOX name the browsers. ONLY=words runs the Chromium tasks with those words.

CHROMIUM ?= chromium
FIREFOX ?= firefox-esr

$(BUILD)/tests/web/desktop: $(call objects,tests/web/desktop.c) $(VIEWER) $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) $^ $(LIBS) -o $@

.PHONY: test-web
test-web: web $(BUILD)/zoetrope $(BUILD)/tests/web/desktop
	@command -v '$(CHROMIUM)' > /dev/null || sh .ci/install-packages chromium
	@command -v '$(FIREFOX)' > /dev/null || sh .ci/install-packages firefox-esr
	@node tests/web/test_page.mjs '$(CHROMIUM)' $(BUILD) '$(ONLY)'
	@$(if $(ONLY),:,node --experimental-websocket tests/web/test_firefox.mjs '$(FIREFOX)' $(BUILD))
