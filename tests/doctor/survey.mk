# make doctor-survey CORPUS=folder   breaks every rig under that folder, and counts the repairs

SURVEY := $(BUILD)/doctor-survey

$(SURVEY): $(call objects,tests/doctor/survey.c) $(TEST_SUPPORT) $(LIBRARY)
	@$(LINK) $^ $(LIBS) -o $@

.PHONY: doctor-survey
doctor-survey: $(SURVEY) $(IMPORTER)
	@find '$(POSED_MODELS)/' -type f | grep -iE '\.(glb|gltf|lh|fbx|dae|md5mesh|x)$$' | LC_ALL=C sort | \
		tr '\n' '\0' | xargs -0 $(RUNNER) $(SURVEY)
