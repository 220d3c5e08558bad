# make accuracy CORPUS=folder   checks fitted morph targets on the corpus's Greenman, and a fitted
#                               skeleton on sydney.md2 from Debian's assimp-testmodels

ACCURACY := $(BUILD)/accuracy
SYDNEY ?= /usr/share/assimp/models/MD2/sydney.md2

$(ACCURACY): $(call objects,tests/bake/accuracy.c) $(LIBRARY)
	@$(LINK) $^ $(LIBS) -o $@

.PHONY: accuracy
accuracy: $(ACCURACY)
	@test -f '$(SYDNEY)' || sh .ci/install-packages assimp-testmodels
	@$(RUNNER) $(ACCURACY) '$(CORPUS)/gltf/Greenman/Greenman.glb' '$(SYDNEY)'
