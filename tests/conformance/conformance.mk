# make conformance CORPUS=folder   checks every reference pose under that folder
# make validate CORPUS=folder      also gives each GLB that we write to the Khronos validator,
#                                  which needs node and npm

POSED_MODELS = $(or $(CORPUS),tests/formats/cases)
CONFORMANCE := $(BUILD)/conformance
VALIDATOR := $(BUILD)/validator
WRITTEN_GLBS := $(BUILD)/written

$(CONFORMANCE): $(call objects,tests/conformance/conformance.c) $(TEST_SUPPORT) $(LIBRARY)
	@$(LINK) $^ $(LIBS) -o $@

$(VALIDATOR)/node_modules/gltf-validator/package.json:
	@mkdir -p $(VALIDATOR)
	npm install --silent --no-audit --no-fund --ignore-scripts --prefix $(VALIDATOR) \
		gltf-validator@2.0.0-dev.3.10

.PHONY: conformance validate
conformance: $(CONFORMANCE) $(IMPORTER)
	@$(RUNNER) $(CONFORMANCE) '$(POSED_MODELS)'

validate: $(CONFORMANCE) $(IMPORTER) $(BUILD)/tests/formats/test_glb \
		$(VALIDATOR)/node_modules/gltf-validator/package.json
	@rm -rf $(WRITTEN_GLBS) && mkdir $(WRITTEN_GLBS)
	@$(CONFORMANCE) '$(POSED_MODELS)' $(WRITTEN_GLBS)
	@ZOE_WRITTEN=$(WRITTEN_GLBS) $(BUILD)/tests/formats/test_glb > /dev/null
	@NODE_PATH=$(VALIDATOR)/node_modules node tests/conformance/validate.js $(WRITTEN_GLBS)/*.glb
