# stb's decoder lets signed arithmetic on a damaged image wrap. Its use of memory is still checked.
$(BUILD)/obj/src/formats/image_read.o: SANITIZER_FLAGS += -fwrapv -fno-sanitize=undefined

# These libraries are optional. WEBP= or DRACO= leaves one out; meshoptimizer is in bake/bake.mk.
ifeq ($(origin WEBP),undefined)
WEBP := $(shell $(PKG_CONFIG) --libs libwebp 2>/dev/null)
endif
ifneq ($(WEBP),)
LIBS += $(WEBP)
$(call built_or_checked,src/formats/image/image_read.c): LANGUAGE += -DZOE_WEBP
endif

GLTF_DECODERS := $(call built_or_checked,src/formats/gltf/read_compressed.c)
$(GLTF_DECODERS): LANGUAGE += $(if $(MESHOPTIMIZER),-DZOE_MESHOPTIMIZER)

ifeq ($(origin DRACO),undefined)
DRACO := $(shell command -v $(CXX) >/dev/null && $(PKG_CONFIG) --libs draco 2>/dev/null)
endif
ifneq ($(DRACO),)
LIBS += $(DRACO) -lstdc++
$(GLTF_DECODERS): LANGUAGE += -DZOE_DRACO
$(LIBRARY): $(BUILD)/obj/src/formats/gltf/draco.o
$(BUILD)/obj/src/formats/gltf/draco.o: src/formats/gltf/draco.cpp src/formats/gltf/draco.h
	@mkdir -p $(@D)
	@echo "c++ $<"
	@$(CXX) -std=c++17 -Wall -Wextra -Isrc $(CODE_FLAGS) $(CPPFLAGS) $(CFLAGS) \
		$(shell $(PKG_CONFIG) --cflags draco) -c $< -o $@
endif
