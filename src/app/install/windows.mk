# make windows        cross-builds the program and the library with mingw-w64, into a zip
# make test-windows   runs the tests under Wine, and compares pictures with this machine's
# The first run builds the libraries. WINDOWS_OPTIONAL= leaves out the slow, optional ones.

WINDOWS := $(BUILD)/windows
WINDOWS_LIBRARIES = $(abspath $(WINDOWS)/libraries)
WINDOWS_OPTIONAL ?= libwebp libsdl2
WINDOWS_NAME := zoetrope-$(VERSION)-windows
MINGW := x86_64-w64-mingw32

windows_has = $(filter $(1),$(WINDOWS_OPTIONAL))
WINDOWS_MAKE = PKG_CONFIG_LIBDIR=$(WINDOWS_LIBRARIES)/lib/pkgconfig \
	$(MAKE) --no-print-directory BUILD=$(WINDOWS) CC=$(MINGW)-gcc AR=$(MINGW)-ar SANITIZE= \
	CODE_FLAGS= CFLAGS='$(filter-out -g,$(CFLAGS))' CPPFLAGS='-isystem $(WINDOWS_LIBRARIES)/include' \
	LDFLAGS='-static -s -L$(WINDOWS_LIBRARIES)/lib' PKG_CONFIG='$(PKG_CONFIG) --static' \
	MESHOPTIMIZER=yes DRACO= $(if $(call windows_has,libwebp),,WEBP=) \
	$(if $(call windows_has,libsdl2),,SDL2=)

.PHONY: windows windows-libraries test-windows
windows-libraries:
	@sh .ci/install-packages g++-mingw-w64-x86-64-win32 libz-mingw-w64-dev cmake dpkg-dev zip
	@sh src/app/install/windows-libraries.sh $(WINDOWS_LIBRARIES) \
		stb cjson giflib libpng1.6 meshoptimizer cmocka $(WINDOWS_OPTIONAL)

windows: windows-libraries
	@+$(WINDOWS_MAKE) $(WINDOWS)/zoetrope.exe $(WINDOWS)/zoetrope.dll
	@set -e; out=$(WINDOWS)/$(WINDOWS_NAME); rm -rf $$out $(BUILD)/$(WINDOWS_NAME).zip; \
	mkdir -p $$out/licenses; \
	cp -R $(addprefix $(WINDOWS)/zoetrope.,exe dll def lib) src/api/zoetrope.h README.md LICENSE docs $$out; \
	rm -f $$out/docs/*.mk; cp $(WINDOWS_LIBRARIES)/licenses/* $$out/licenses; \
	cd $(WINDOWS) && zip -qr ../$(WINDOWS_NAME).zip $(WINDOWS_NAME)
	@echo "wrote $(BUILD)/$(WINDOWS_NAME).zip"

WINE = env WINEPREFIX=$(abspath $(WINDOWS)/wine) WINEDEBUG=-all LC_ALL=C.UTF-8 DISPLAY= \
	WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe= wine

# These tests start a shell, or use links, signals or glob(). check-windows covers the program.
POSIX_TESTS = $(shell grep -lE 'support/program\.h|<(glob|signal|sys/[a-z]+)\.h>' tests/*/test_*.c)

test-windows: windows $(PROGRAM)
	@sh .ci/install-packages wine wine64
	@$(WINE) wineboot --init 2> /dev/null
	@+$(WINDOWS_MAKE) RUNNER='$(WINE)' windows-unit-tests
	@sh tests/tiny/same-pictures.sh $(WINDOWS)/pictures $(PROGRAM) '$(WINE) $(WINDOWS)/zoetrope.exe'
	@sh tests/app/check-windows $(WINDOWS)/$(WINDOWS_NAME) '$(WINE)' $(MINGW)-gcc

# ---- What the second make does, with a compiler for Windows ----

ifeq ($(SYSTEM),windows)
WINDOWS_LIBS = $(LIBS) $(if $(MESHOPTIMIZER),-lstdc++)

# SDL's own main() is left out, because the program is started from a console.
$(BUILD)/zoetrope.exe: $(call objects,src/app/main.c) $(APP) $(VIEWER) $(LIBRARY)
	@$(LINK) $^ $(WINDOWS_LIBS) $(filter-out -mwindows -lSDL2main,$(SDL2_LIBS)) -o $@

$(BUILD)/zoetrope.def: src/api/zoetrope.h
	@{ echo 'LIBRARY zoetrope.dll'; echo EXPORTS; tr '\n' ' ' < $< | grep -oE 'ZOE_API [^;(#]*\(' | \
		sed -nE 's/.*[ *](zoe_[a-z0-9_]+)\($$/\1/p'; } > $@

$(BUILD)/zoetrope.dll: $(BUILD)/zoetrope.def $(call objects,$(wildcard src/api/*.c)) $(LIBRARY)
	@$(LINK) -shared -Wl,--out-implib,$(BUILD)/zoetrope.lib $^ $(WINDOWS_LIBS) -o $@

WINDOWS_TESTS := $(patsubst %.c,$(BUILD)/%.exe,$(filter-out $(POSIX_TESTS) tests/fuzz/test_out_of_memory.c,$(TEST_SOURCES)))

$(BUILD)/libsupport-windows.a: $(call objects,$(filter-out %/program.c,$(wildcard tests/support/*.c)))

$(WINDOWS_TESTS): $(BUILD)/%.exe: $(BUILD)/obj/%.o $(BUILD)/libsupport-windows.a $(VIEWER) $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) $^ $(WINDOWS_LIBS) -lcmocka-static -o $@

.PHONY: windows-unit-tests
windows-unit-tests: $(addsuffix .run,$(WINDOWS_TESTS))
%.exe.run: %.exe
	@$(run_test)
endif
