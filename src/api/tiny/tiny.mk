# `make tiny` builds the small library, build/tiny/libzoetrope-tiny.a. It plays a pack with no
# heap, files, threads or printf. For another chip, set TINY_TOOLS and TINY_CPU.

TINY_TOOLS ?= arm-none-eabi-
TINY_CPU ?= -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16

TINY_SOURCES := src/api/tiny/tiny.c src/formats/pack/open.c \
	$(filter-out \
	$(addprefix src/core/,clock.c heap.c platform% values.c workers.c) src/scene/switches.c \
	src/scene/preview.c src/scene/render.c src/core/fixed.c src/raster/scanline/% \
	$(addprefix src/asset/,fixed/% build/% draft.c),\
	$(call sources,$(addprefix src/,core asset anim technique raster scene)))

# A section for each function lets the linker drop the techniques that a program does not name.
TINY_SETTINGS = --no-print-directory BUILD=$(BUILD)/tiny CC=$(TINY_TOOLS)gcc AR=$(TINY_TOOLS)ar \
	PKG_CONFIG=true SDL2= SANITIZE= \
	CODE_FLAGS='$(TINY_CPU) -ffunction-sections -fdata-sections -DZOE_NO_PRINTF'

.PHONY: tiny tiny-compiler
tiny: tiny-compiler
	@$(MAKE) $(TINY_SETTINGS) $(BUILD)/tiny/libzoetrope-tiny.a

tiny-compiler:
ifeq ($(origin TINY_TOOLS),file)
	@sh .ci/install-packages gcc-arm-none-eabi libnewlib-arm-none-eabi
endif

$(BUILD)/libzoetrope-tiny.a: $(call objects,$(TINY_SOURCES))

# Nearly all the time is spent in a few kernels, so the other files are compiled for size.
ifeq ($(notdir $(BUILD)),tiny)
TINY_HOT := $(addprefix %/,triangle_wide.c sprite_wide.c cull_wide.c ranks_wide.c)
$(call objects,$(filter-out $(TINY_HOT),$(TINY_SOURCES))): COMPILE += -Os
endif

