# `make examples` builds them as a user would: against the public header and the shared library.

EXAMPLES := $(BUILD)/examples/fade $(if $(SDL2),$(BUILD)/examples/game)
EXAMPLE_FLAGS = -Isrc/api $(patsubst -I%,-isystem %,$(if $(SDL2),$(shell $(PKG_CONFIG) --cflags sdl2)))
USE_SHARED_LIBRARY = -L$(BUILD) -lzoetrope -Wl,-rpath,'$$ORIGIN/..'

.PHONY: examples
examples: $(EXAMPLES)

$(BUILD)/examples/%: demos/examples/%.c src/api/zoetrope.h $(SHARED_LIBRARY)
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(LINK) -std=c11 $(WARNINGS) $(EXAMPLE_FLAGS) $< $(USE_SHARED_LIBRARY) -o $@

$(call checks,demos/examples/fade.c): LANGUAGE += $(EXAMPLE_FLAGS)
