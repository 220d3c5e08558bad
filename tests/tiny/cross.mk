# make test-arm32   the program, without SDL, and its tests on a Raspberry Pi Zero's ARM1176
# make test-arm64   the tests of the layers that have kernels, on 64-bit ARM with NEON
# make test-x86     the same on a Pentium II, which has the x87 unit and no SSE
# All run under qemu-user, and end by comparing pictures with this machine's. ONLY= picks other
# tests: ONLY=test_ is all of them.

# Debian's armhf needs ARMv7, so the Zero's ARMv6 takes armel, with its floating point turned on.
arm32_DEBIAN := armel
arm32_TRIPLET := arm-linux-gnueabi
arm32_FLAGS := -mcpu=arm1176jzf-s -mfpu=vfp -mfloat-abi=softfp
arm32_QEMU := qemu-arm -cpu arm1176
arm64_DEBIAN := arm64
arm64_TRIPLET := aarch64-linux-gnu
arm64_QEMU := qemu-aarch64 -cpu cortex-a53
arm64_TESTS = $(if $(ONLY),,TEST_SOURCES='$(wildcard \
	$(patsubst %,tests/%/test_*.c,core anim technique raster scene tiny))')
x86_DEBIAN := i386
x86_TRIPLET := i686-linux-gnu
x86_QEMU := qemu-i386 -cpu pentium2
x86_TESTS = $(arm64_TESTS)

CROSS_ROOT = $(abspath $(BUILD)/$*/root)
CROSS_LIBRARIES = $(CROSS_ROOT)/usr/lib/$(subst i686,i386,$($*_TRIPLET))
# Debian 12 keeps zlib outside /usr.
CROSS_BASE_LIBRARIES = $(CROSS_ROOT)/lib/$(notdir $(CROSS_LIBRARIES))
CROSS_RUNNER = $($*_QEMU) -L /usr/$($*_TRIPLET)

$(BUILD)/%/root/usr:
	@sh tests/tiny/unpack-foreign.sh $($*_DEBIAN) $(CROSS_ROOT) \
		libstb-dev libcjson-dev libgif-dev libpng-dev zlib1g-dev libcmocka-dev libmeshoptimizer-dev

.PHONY: test-arm32 test-arm64 test-x86
test-arm32 test-arm64 test-x86: test-%: $(BUILD)/%/root/usr $(PROGRAM)
	@sh .ci/install-packages qemu-user gcc-$($*_TRIPLET) libc6-dev-$($*_DEBIAN)-cross
	@PKG_CONFIG_LIBDIR=$(CROSS_LIBRARIES)/pkgconfig PKG_CONFIG_SYSROOT_DIR=$(CROSS_ROOT) \
		$(MAKE) --no-print-directory BUILD=$(BUILD)/$* CC=$($*_TRIPLET)-gcc AR=$($*_TRIPLET)-ar \
		SDL2= SANITIZE= RUNNER='$(CROSS_RUNNER)' CFLAGS='$(filter-out -g,$(CFLAGS)) $($*_FLAGS)' \
		CPPFLAGS='-idirafter $(CROSS_ROOT)/usr/include' \
		LDFLAGS='-L$(CROSS_LIBRARIES) -Wl,--disable-new-dtags,-rpath,$(CROSS_LIBRARIES):$(CROSS_BASE_LIBRARIES)' \
		$($*_TESTS) $(BUILD)/$*/zoetrope test
	@sh tests/tiny/same-pictures.sh $(BUILD)/$*/pictures $(PROGRAM) \
		'$(CROSS_RUNNER) $(BUILD)/$*/zoetrope'
