# `make test-web` drives the page in headless Chromium. CHROMIUM names the browser, if it is not
# `chromium` on the PATH.

CHROMIUM ?= chromium

$(BUILD)/tests/web/desktop: $(call objects,tests/web/desktop.c) $(VIEWER) $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) $^ $(LIBS) -o $@

.PHONY: test-web
test-web: web $(BUILD)/zoetrope $(BUILD)/tests/web/desktop
	@command -v '$(CHROMIUM)' > /dev/null || sh .ci/install-packages chromium
	@command -v node > /dev/null || sh .ci/install-packages nodejs
	@node tests/web/test_page.mjs '$(CHROMIUM)' $(BUILD)
