# `make bench [ONLY=word] [CORPUS=folder]`. Only this program links OSMesa.

BENCH := $(BUILD)/bench

.PHONY: bench bench-packages
bench: $(BENCH)
	@$(BENCH) $(BUILD)/bench.json '$(ONLY)' '$(CORPUS)'

bench-packages:
	@$(PKG_CONFIG) --exists osmesa || sh .ci/install-packages libosmesa6-dev

$(foreach name,osmesa llvmpipe llvmpipe_scene,$(BUILD)/obj/tests/bench/$(name).o \
	$(call checks,tests/bench/$(name).c)): | bench-packages

$(BENCH): $(call objects,$(wildcard tests/bench/*.c)) $(LIBRARY)
	@$(LINK) $^ $(LIBS) $$($(PKG_CONFIG) --libs osmesa) -o $@
