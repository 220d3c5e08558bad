# zoetrope-import, the only program that links Assimp. IMPORTER is empty where Assimp is missing.
# A makefile that is read earlier, and names IMPORTER in a rule, includes this one first.
ifeq ($(origin IMPORTER),undefined)

IMPORTER := $(if $(shell $(PKG_CONFIG) --exists assimp && echo found),$(BUILD)/zoetrope-import)

ifneq ($(IMPORTER),)
IMPORTER_OBJECTS := $(call objects,$(wildcard src/import/*.c))
$(IMPORTER_OBJECTS): PACKAGE_FLAGS += $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags assimp))

$(IMPORTER): $(IMPORTER_OBJECTS) $(LIBRARY)
	@$(LINK) $^ $(LIBS) $(shell $(PKG_CONFIG) --libs assimp) -o $@

all $(BUILD)/tests/formats/test_importer.run: $(IMPORTER)
endif

endif
