# `make test-engines` follows the guide in docs/sprites.md, and opens sprite exports in Phaser, Pixi,
# Godot 3 and a reader of Aseprite files. `make guide-pictures` also draws the guide's pictures.

ENGINES := $(BUILD)/engines

$(ENGINES)/node_modules/phaser/package.json:
	@mkdir -p $(ENGINES)
	npm install --silent --no-audit --no-fund --ignore-scripts --prefix $(ENGINES) \
		phaser@3.90.0 pixi.js@8.23.0 ase-parser@0.0.19

.PHONY: test-engines guide-pictures
test-engines guide-pictures: $(BUILD)/zoetrope $(ENGINES)/node_modules/phaser/package.json
	@sh .ci/install-packages chromium godot3-server
	@node tests/engines/test_engines.mjs $(BUILD) $(if $(filter guide-pictures,$@),docs/images)
