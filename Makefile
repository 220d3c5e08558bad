# make deps run    install what is missing, build, and open the comparison
# make deps test   the same, then run the tests
# Each further target stands beside its code, in a *.mk file.

VERSION := 1.0.0
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
PROCESSORS = $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)

# Under `make deps X` the packages must be there before anything asks pkg-config about them.
ifneq ($(filter deps,$(MAKECMDGOALS)),)
.PHONY: $(MAKECMDGOALS)
.NOTPARALLEL:
deps:
	@sh .ci/install-packages build
$(filter-out deps,$(MAKECMDGOALS)): deps
	@$(MAKE) --no-print-directory -j$(PROCESSORS) $@
else

MAKEFLAGS += --no-builtin-rules
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(PROCESSORS)
endif
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:

include src/flags.mk

# The C files of some folders, and of their subfolders.
sources = $(sort $(shell find $(wildcard $(1)) -name '*.c'))

LIBRARY_SOURCES := $(call sources,assets $(addprefix src/,\
	core asset raster anim formats technique embedded scene bake measure doctor api))
VIEWER_SOURCES := $(call sources,src/ui src/viewer demos/*.c demos/lessons demos/worlds demos/lab)

LIBRARY := $(BUILD)/libzoetrope.a
VIEWER := $(BUILD)/libviewer.a

.PHONY: all clean
all: $(LIBRARY)

$(LIBRARY): $(call objects,$(LIBRARY_SOURCES))
$(VIEWER): $(call objects,$(VIEWER_SOURCES))

clean:
	rm -rf $(BUILD)

include tests/tests.mk
include $(filter-out src/flags.mk tests/tests.mk,$(wildcard src/*/*.mk src/*/*/*.mk assets/*.mk \
	demos/*.mk demos/*/*.mk docs/*.mk tests/*/*.mk .ci/*.mk))
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

endif
