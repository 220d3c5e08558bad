# `make bench-tiny [MODEL=file] [CLIP=name] [BAKE_FLAGS=...]` measures the scanline rasterizer on three
# emulated machines. It also checks that each of them draws the desktop's pixels.

DEVICE := $(BUILD)/device
DEVICE_TECHNIQUES := sprite rigid vertex morph skinned
FIRMWARE_SOURCES := tests/embedded/firmware.c
FIRMWARE_FLAGS = -DMACHINE_TECHNIQUE=zoe_embedded_$* $(if $(SCENE_FLAGS),-DMACHINE_FLAGS=$(SCENE_FLAGS))

.PHONY: bench-tiny test-gba test-boards emulators
emulators:
	@sh .ci/install-packages qemu-system-arm libmgba-dev

bench-tiny: $(BUILD)/zoetrope $(DEVICE)/default-clip $(DEVICE)/count-work $(DEVICE)/run-gba $(foreach technique,$(DEVICE_TECHNIQUES),\
		$(DEVICES:%=$(DEVICE)/%/$(technique).elf) $(DEVICE)/desktop-mps2/$(technique) $(DEVICE)/desktop-gba/$(technique))
	@sh tests/embedded/bench.sh $(BUILD) "$$MODEL"

test-gba: $(BUILD)/zoetrope.gba $(DEVICE)/run-gba
	@sh tests/embedded/check-rom.sh $^

test-boards: embedded | tiny-compiler
	@sh .ci/install-packages cmake
	@sh tests/embedded/check-package.sh $(EMBEDDED_PACKAGE)

define mps2_rule
$(DEVICE)/$(1)/%.elf: tests/tiny/mps2.ld $(FIRMWARE_SOURCES) $(call device_objects,$(1),tests/tiny/mps2.c $(EMBEDDED_SOURCES))
	@$(DEVICE_LINK) $(DEVICE_FLAGS_$(1)) $$(FIRMWARE_FLAGS) -Wl,--defsym,hero_pack=0x20000 -T $$^ -o $$@
endef
$(foreach device,m4 m0,$(eval $(call mps2_rule,$(device))))

$(DEVICE)/gba/%.elf: $(GBA_RUNTIME) $(FIRMWARE_SOURCES) tests/embedded/gba.c
	@$(DEVICE_LINK) $(DEVICE_FLAGS_gba) $(FIRMWARE_FLAGS) -DMACHINE_GBA -Wl,--defsym,hero_pack=0x08020000 -T $^ -o $@

DESKTOP_FIRMWARE := $(FIRMWARE_SOURCES) $(call objects,tests/embedded/desktop.c $(EMBEDDED_SOURCES))

$(DEVICE)/desktop-mps2/%: $(DESKTOP_FIRMWARE)
	@mkdir -p $(@D)
	@$(LINK) $(LANGUAGE) $(FIRMWARE_FLAGS) $^ -o $@

$(DEVICE)/desktop-gba/%: $(DESKTOP_FIRMWARE)
	@mkdir -p $(@D)
	@$(LINK) $(LANGUAGE) $(FIRMWARE_FLAGS) -DMACHINE_GBA $^ -o $@

$(DEVICE)/default-clip: $(call objects,tests/embedded/default_clip.c) $(LIBRARY)
$(DEVICE)/count-work: $(call objects,tests/embedded/count_work.c) $(LIBRARY)
$(DEVICE)/default-clip $(DEVICE)/count-work:
	@mkdir -p $(@D)
	@$(LINK) $^ $(LIBS) -o $@

$(call objects,tests/embedded/run_gba.c): | emulators
$(DEVICE)/run-gba: $(call objects,tests/embedded/run_gba.c)
	@mkdir -p $(@D)
	@$(LINK) $^ $(LIBS) -lmgba -o $@

$(call checks,demos/boards/gba/main.c): TIDY_FLAGS += -Itests/embedded/lint
