# `make embedded` gathers the library for small machines in build/embedded/Zoetrope. That folder is
# at once an Arduino library, a PlatformIO library, an ESP-IDF component and a CMake project.
# sources.txt is the one list of its sources.

EMBEDDED_SOURCES := $(file < src/embedded/sources.txt)
EMBEDDED_PACKAGE := $(BUILD)/embedded/Zoetrope

.PHONY: embedded
embedded: $(BUILD)/embedded/hero.h
	@rm -rf $(EMBEDDED_PACKAGE) && mkdir -p $(EMBEDDED_PACKAGE)/examples
	@cp --parents CMakeLists.txt src/embedded/sources.txt $(wildcard LICENSE*) \
		$$($(CC) -Isrc -MM $(strip $(EMBEDDED_SOURCES)) | tr ' ' '\n' | grep '^src/' | sort -u) $(EMBEDDED_PACKAGE)
	@echo '#include "embedded/zoetrope_embedded.h"' > $(EMBEDDED_PACKAGE)/src/zoetrope_embedded.h
	@for manifest in library.json library.properties; do \
		sed 's/@VERSION@/$(VERSION)/' src/embedded/package/$$manifest > $(EMBEDDED_PACKAGE)/$$manifest; done
	@cp -r $(addprefix demos/boards/,arduino platformio pico esp-idf) $(EMBEDDED_PACKAGE)/examples
	@for folder in arduino platformio/src pico esp-idf/main; do \
		cp $< $(EMBEDDED_PACKAGE)/examples/$$folder; done
	@for folder in pico esp-idf/main; do cp demos/boards/walk.h $(EMBEDDED_PACKAGE)/examples/$$folder; done
	@echo "wrote $(EMBEDDED_PACKAGE)"

$(BUILD)/embedded/hero.h: $(BUILD)/zoetrope
	@mkdir -p $(@D)
	@$< bake --technique skinned --target m0 --out $@ > /dev/null

# The same sources for three processors: $(call device_objects,TARGET,SOURCES).
DEVICE_FLAGS_m4 := -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16
DEVICE_FLAGS_m0 := -mcpu=cortex-m0plus -mthumb -masm-syntax-unified
DEVICE_FLAGS_gba := -mcpu=arm7tdmi -mthumb
DEVICE_CC := arm-none-eabi-gcc -std=c11 -O2 -Isrc -I. -ffunction-sections -fdata-sections $(WARNINGS)
DEVICE_LINK := $(DEVICE_CC) -nostartfiles -Wl,--gc-sections,--no-warn-rwx-segments --specs=nano.specs
DEVICES := m4 m0 gba

device_objects = $(patsubst %,$(BUILD)/device/$(1)/%.o,$(basename $(2)))

define device_rules
$(BUILD)/device/$(1)/%.o: %.c | tiny-compiler
	@mkdir -p $$(@D)
	@echo "cc $$< ($(1))"
	@$(DEVICE_CC) $(DEVICE_FLAGS_$(1)) $$(DEVICE_FILE_FLAGS) -MMD -MP -c $$< -o $$@
endef
$(foreach device,$(DEVICES),$(eval $(call device_rules,$(device))))
-include $(shell find $(BUILD)/device -name '*.d' 2>/dev/null)
