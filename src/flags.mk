# How one C file is compiled. For another machine, set CC, AR, BUILD and, for tests, RUNNER.

# In C, an enumeration is the usual way to name an integer. Newer Clangs warn of arithmetic on one.
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	-Wno-missing-field-initializers -Wno-enum-float-conversion -Wno-enum-enum-conversion

# Without -ffp-contract=off a compiler fuses multiplies and adds where the processor can, and
# pixels differ between machines. Nothing reads errno after sqrtf, so it may be one instruction.
LANGUAGE := -std=c11 -D_POSIX_C_SOURCE=200809L -D_FILE_OFFSET_BITS=64 -ffp-contract=off \
	-fno-math-errno -Isrc -I. -DZOE_VERSION='"$(VERSION)"'

PACKAGES := stb libcjson libgif libpng zlib
PACKAGE_FLAGS := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES)))
LIBS := $(shell $(PKG_CONFIG) --libs $(PACKAGES)) -lm -pthread

TRIPLET := $(shell $(CC) -dumpmachine)
ifneq ($(findstring darwin,$(TRIPLET)),)
SYSTEM := macos
# Otherwise asking for POSIX hides the rest of the system's declarations.
LANGUAGE += -D_DARWIN_C_SOURCE
SHARED_FLAGS = -Wl,-install_name,@rpath/$(SONAME)
else ifneq ($(findstring mingw,$(TRIPLET))$(findstring windows,$(TRIPLET)),)
SYSTEM := windows
# MinGW's isnan() and isfinite() set this warning off.
WARNINGS += -Wno-float-conversion
# A program's stack is 8 MB on the other systems.
LIBS += -Wl,--stack,8388608
else
LIBS := -Wl,--as-needed $(LIBS)
SHARED_FLAGS = -Wl,-soname,$(SONAME) -Wl,--exclude-libs,ALL
endif

# For example SANITIZE=address,undefined or SANITIZE=thread, with a BUILD folder of its own.
ifdef SANITIZE
SANITIZER_FLAGS := -fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer \
	-DZOE_SANITIZED $(if $(findstring address,$(SANITIZE)),-DZOE_ADDRESS_SANITIZER)
endif

CODE_FLAGS ?= -fPIC -fvisibility=hidden
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CODE_FLAGS) $(PACKAGE_FLAGS) $(SANITIZER_FLAGS) \
	$(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(SANITIZER_FLAGS) $(CFLAGS) $(LDFLAGS)

# Each *_wide.c is compiled once for each instruction set; see core/simd.h.
MACHINE := $(patsubst arm64,aarch64,$(firstword $(subst -, ,$(TRIPLET))))
# -m32 does not change that answer, so ask the preprocessor. See core/x87.h.
ifneq ($(shell $(CC) $(CODE_FLAGS) $(CFLAGS) -dM -E -x c /dev/null | grep -w __i386__),)
MACHINE := i386
LANGUAGE += -include src/core/x87.h
endif
SETS_x86_64 := sse2 avx2
SETS_aarch64 := neon
SETS_wasm32 := wasm
SETS := scalar $(SETS_$(MACHINE))
# The bit instructions came with AVX2; core/simd.c checks for all three.
SET_FLAGS_avx2 := -mavx2 -mbmi -mbmi2
# GCC for Windows does not align the stack for AVX (GCC bug 54412).
ifneq ($(findstring mingw,$(TRIPLET)),)
SET_FLAGS_avx2 += -Wa,-muse-unaligned-vector-move
endif

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out %_wide.c,$(1))) \
	$(foreach set,$(SETS),$(patsubst %.c,$(BUILD)/obj/%.$(set).o,$(filter %_wide.c,$(1))))

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(COMPILE) -c $< -o $@

define wide_rule
$(BUILD)/obj/%.$(1).o: %.c
	@mkdir -p $$(@D)
	@echo "cc $$< ($(1))"
	@$$(COMPILE) -DZOE_FOR_$(1) $(SET_FLAGS_$(1)) -c $$< -o $$@
endef
$(foreach set,$(SETS),$(eval $(call wide_rule,$(set))))

$(BUILD)/%.a:
	@rm -f $@
	@$(AR) qcs $@ $^

# The targets in .ci/lint.mk that read a file, for giving them the flags that it needs.
checks = tidy/$(1) types/$(1)
built_or_checked = $(foreach file,$(1),$(call objects,$(file)) $(call checks,$(file)))
