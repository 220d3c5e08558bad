# `make gba [MODEL=file] [BAKE_FLAGS=...]` writes build/zoetrope.gba.

GBA_BAKES := $(BUILD)/gba/bakes
GBA_HEADERS := $(patsubst %,$(GBA_BAKES)/%.h,sprite rigid vertex morph skinned)
GBA_RUNTIME = demos/boards/gba/gba.ld $(BUILD)/device/gba/start.o \
	$(call device_objects,gba,$(EMBEDDED_SOURCES))

# gba.ld puts the inner loops of these files in the fast RAM, where 32-bit instructions are best.
$(call device_objects,gba,src/core/fixed src/asset/pack/pack_header $(addprefix src/raster/scanline/,list mesh spans sprite triangle) \
	$(addprefix src/embedded/,meshes output pose shapes vertices)): DEVICE_FILE_FLAGS := -marm

.PHONY: gba bake-again
gba: $(BUILD)/zoetrope.gba
	@echo "wrote $<"

$(BUILD)/device/gba/start.o: demos/boards/gba/start.s | tiny-compiler
	@mkdir -p $(@D)
	@$(DEVICE_CC) $(DEVICE_FLAGS_gba) -c $< -o $@

# The model may have changed, so it is always baked again. The shell reads its name from the
# environment, where spaces and quotes are safe.
$(GBA_HEADERS): $(GBA_BAKES)/%.h: $(BUILD)/zoetrope bake-again
	@mkdir -p $(@D)
	@$< bake $${MODEL:+"$$MODEL"} --technique $* --target gba --in-place $(BAKE_FLAGS) --out $@ > /dev/null

$(BUILD)/gba/zoetrope.elf: $(GBA_RUNTIME) demos/boards/gba/main.c $(GBA_HEADERS)
	@$(DEVICE_LINK) $(DEVICE_FLAGS_gba) -I$(GBA_BAKES) -T $(filter-out %.h,$^) -o $@

$(BUILD)/zoetrope.gba: $(BUILD)/gba/zoetrope.elf
	@arm-none-eabi-objcopy -O binary $< $@
