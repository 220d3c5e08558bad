# `make web` builds a folder of three static files. The same sources and rules as on the desktop
# are used, by a second make whose compiler is clang for WebAssembly.

WEB := $(BUILD)/web
WASM_CC ?= clang --target=wasm32-wasi -msimd128 -mbulk-memory

.PHONY: web
web:
	@sh .ci/install-packages clang lld wasi-libc libclang-rt-dev-wasm32
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/wasm CC='$(WASM_CC)' CFLAGS=-O2 CODE_FLAGS= \
		CPPFLAGS= LDFLAGS= SANITIZE= MESHOPTIMIZER= PKG_CONFIG=true $(BUILD)/wasm/zoetrope.wasm
	@mkdir -p $(WEB)
	@cp src/web/index.html src/web/zoetrope.js $(BUILD)/wasm/zoetrope.wasm $(WEB)
	@echo "The page is in $(WEB). To see it: python3 -m http.server -b 127.0.0.1 -d $(WEB)"

# No threads, no files, and of the formats only the pack.
WEB_SOURCES := $(filter-out src/core/workers.c src/formats/% src/api/%,$(LIBRARY_SOURCES)) \
	src/formats/pack/open.c src/formats/pack/read.c $(VIEWER_SOURCES) src/web/page.c

# With the stack first in memory, overflowing it is a trap and not a corruption.
$(BUILD)/zoetrope.wasm: $(call objects,$(WEB_SOURCES))
	@$(LINK) -mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=1048576 \
		-Wl,--export=malloc,--export=free,--max-memory=2147483648 $^ -o $@
