# `make test-tiny` plays the built-in character in each technique on an emulated Cortex-M4F,
# compares the pixels with the desktop's, and prints the table in docs/microcontrollers.md.

TECHNIQUES := sprite rigid vertex morph skinned
HEROES ?= $(BUILD)/heroes
FIRMWARE := $(call objects,tests/tiny/firmware.c)

.PHONY: test-tiny
test-tiny: tiny-compiler $(TECHNIQUES:%=$(HEROES)/%/desktop)
	@sh .ci/install-packages qemu-system-arm
	@$(MAKE) $(TINY_SETTINGS) HEROES=$(HEROES) $(TECHNIQUES:%=$(HEROES)/%/mps2.elf)
	@sh tests/tiny/check.sh $(TINY_TOOLS) $(HEROES) $(TECHNIQUES)

# The same firmware on a Pentium II, which has no SSE. It is much quicker than `make test-x86`.
.PHONY: test-x87
test-x87: $(TECHNIQUES:%=$(HEROES)/%/desktop)
	@sh .ci/install-packages qemu-user gcc-i686-linux-gnu libc6-dev-i386-cross
	@$(MAKE) $(TINY_SETTINGS) BUILD=$(BUILD)/x87 CC=i686-linux-gnu-gcc AR=i686-linux-gnu-ar \
		CODE_FLAGS=-march=i586 HEROES=$(HEROES) $(TECHNIQUES:%=$(HEROES)/%/x87)
	@for hero in $(TECHNIQUES:%=$(HEROES)/%); do \
		$$hero/desktop 2> /dev/null > $$hero/expected.pixels && \
		qemu-i386 -cpu pentium2 $$hero/x87 2> /dev/null | cmp - $$hero/expected.pixels || exit 1; done
	@echo "[  PASSED  ] an emulated Pentium II draws the desktop's pixels"

# The cross build cannot run the program that bakes these, so the outer build makes them.
ifeq ($(origin HEROES),file)
$(HEROES)/%/hero.h: $(PROGRAM)
	@mkdir -p $(@D)
	@$(PROGRAM) bake --technique $* --clip walk --out $@ > /dev/null
endif

$(BUILD)/obj/hero/%.o: demos/microcontroller/example.c $(HEROES)/%/hero.h
	@mkdir -p $(@D)
	@echo "cc $< ($*)"
	@$(COMPILE) -I$(HEROES)/$* -DHERO_BACKEND=zoe_$*_backend -c $< -o $@

$(HEROES)/%/desktop: $(BUILD)/obj/hero/%.o $(FIRMWARE) $(call objects,tests/tiny/desktop.c) $(LIBRARY)
	@$(LINK) $^ $(LIBS) -o $@

$(HEROES)/%/x87: $(BUILD)/obj/hero/%.o $(FIRMWARE) $(call objects,tests/tiny/desktop.c) \
		$(BUILD)/libzoetrope-tiny.a
	@$(LINK) -static $^ -lm -o $@

$(HEROES)/%/mps2.elf: tests/tiny/mps2.ld $(BUILD)/obj/hero/%.o $(FIRMWARE) \
		$(call objects,tests/tiny/mps2.c) $(BUILD)/libzoetrope-tiny.a
	@$(LINK) $(TINY_CPU) -nostartfiles -Wl,--gc-sections -T $^ -lm -o $@

tidy/demos/microcontroller/example.c: TIDY_FLAGS += -Itests/tiny/lint
# It has Arm's assembly language in it, and includes only the compiler's own headers.
tidy/tests/tiny/mps2.c: TIDY_FLAGS += --target=thumbv7em-none-eabi -ffreestanding
tidy/tests/tiny/mps2.c: WIDEST := scalar
