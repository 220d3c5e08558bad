# `make web` builds a folder of static files. The C is the desktop's, compiled with the same rules by
# a second make whose compiler is clang for WebAssembly. See docs/browser.md.

WEB := $(BUILD)/web
WASM := $(BUILD)/wasm
WASM_CC ?= clang --target=wasm32-wasi -msimd128 -mbulk-memory -ftls-model=local-exec
WEB_MODULES := $(addprefix $(WASM)/,show.wasm lessons.wasm tool.wasm)
NODE_MODULES := $(WASM)/node_modules
# The headers of the libraries that src/web/ports stands in for.
WASM_HEADERS ?= $(addprefix /usr/include/,stb/stb_image.h stb/stb_image_write.h cjson/cJSON.h \
	gif_lib.h meshoptimizer.h)

.PHONY: web web-packages
web: $(NODE_MODULES)/.installed | web-packages
	@mkdir -p $(WASM)/include && ln -sf $(WASM_HEADERS) $(WASM)/include
	@$(MAKE) --no-print-directory BUILD=$(WASM) CC='$(WASM_CC)' AR=llvm-ar CFLAGS=-Os CODE_FLAGS= \
		CPPFLAGS='-Isrc/web/ports/include -isystem $(WASM)/include' LDFLAGS= SANITIZE= SDL2= \
		MESHOPTIMIZER=yes WEBP=yes DRACO=yes \
		PKG_CONFIG=true FOR_WEB=yes $(WEB_MODULES)
	@rm -rf $(WEB) && mkdir -p $(WEB)/vendor/wasi
	@cp src/web/page/* $(WEB_MODULES) $(WEB)
	@cd $(NODE_MODULES) && vendor=$(abspath $(WEB))/vendor && \
		cp @bjorn3/browser_wasi_shim/dist/*.js @bjorn3/browser_wasi_shim/LICENSE-MIT $$vendor/wasi && \
		cp meshoptimizer/meshopt_simplifier.module.js $$vendor/meshoptimizer.js && \
		cp meshoptimizer/meshopt_decoder.module.js $$vendor/meshopt-decoder.js && \
		cp meshoptimizer/LICENSE.md $$vendor/meshoptimizer.LICENSE && \
		cp fflate/esm/browser.js $$vendor/fflate.js && cp fflate/LICENSE $$vendor/fflate.LICENSE && \
		cp draco3dgltf/draco_decoder_gltf.wasm $$vendor/draco.wasm && \
		{ echo '// Draco, by Google, under the Apache License 2.0'; \
		  cat draco3dgltf/draco_decoder_gltf_nodejs.js; \
		  echo 'export default DracoDecoderModule;'; } > $$vendor/draco.js && \
		{ cat omggif/omggif.js; echo 'export {GifWriter};'; } > $$vendor/omggif.js
	@echo "The page is in $(WEB). To see it: python3 -m http.server -b 127.0.0.1 -d $(WEB)"

web-packages:
	@sh .ci/install-packages clang lld llvm wasi-libc libclang-rt-dev-wasm32 libstb-dev \
		libcjson-dev libgif-dev libmeshoptimizer-dev
	@command -v npm > /dev/null || sh .ci/install-packages npm

$(NODE_MODULES)/.installed: src/web/package.json | web-packages
	@mkdir -p $(WASM) && cp $< $(WASM)
	@cd $(WASM) && npm install --silent --ignore-scripts --no-audit --no-fund --no-package-lock
	@touch $@

ifdef FOR_WEB

# src/web/ports has what stands in for these files, and for the libraries that cannot be linked.
WEB_REPLACED := src/core/workers.c src/formats/importer.c src/app/framebuffer.c
WEB_CORE := $(BUILD)/libweb.a
$(WEB_CORE): $(call objects,$(filter-out $(WEB_REPLACED),$(LIBRARY_SOURCES) $(VIEWER_SOURCES) \
	$(APP_SOURCES)) $(wildcard src/web/ports/*.c))

# The code that runs for each vertex or pixel is compiled for speed, and the rest for size.
$(addprefix $(BUILD)/obj/src/,raster/vector/%.o anim/%.o technique/%.o measure/flip%.o): \
	override CFLAGS += -O2
$(BUILD)/obj/src/app/main.o: LANGUAGE += -Dmain=zoe_program_main -include src/web/web.h \
	-D_WASI_EMULATED_SIGNAL

# With the stack first in memory, an overflow is a trap and not a corruption.
WASM_LINK = $(LINK) -mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=4194304 \
	-Wl,--export=malloc,--export=free,--max-memory=2147483648

# The first picture needs no lessons, so the player is linked once without them and once with them.
WEB_PLAYER := $(call objects,src/web/show.c src/web/describe.c)
WEB_SHOWS := $(call objects,src/web/shows.c)
$(BUILD)/obj/first_shows.o: src/web/shows.c
	@$(COMPILE) -DZOE_WITHOUT_LESSONS -c $< -o $@

$(BUILD)/show.wasm: $(WEB_PLAYER) $(BUILD)/obj/first_shows.o $(WEB_CORE)
$(BUILD)/lessons.wasm: $(WEB_PLAYER) $(WEB_SHOWS) $(WEB_CORE)
$(BUILD)/tool.wasm: $(call objects,src/web/tool.c src/app/main.c) $(WEB_SHOWS) $(WEB_CORE)
$(addprefix $(BUILD)/,show.wasm lessons.wasm tool.wasm):
	@$(WASM_LINK) $^ -lwasi-emulated-signal -o $@

endif
