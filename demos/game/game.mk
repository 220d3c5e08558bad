# `make game` builds the game as a user would. `make game-gif` records it for the manual, and needs
# ImageMagick and gifsicle.

GAME_SOURCES := $(wildcard demos/game/*.c)

.PHONY: game game-gif test-game
game: $(BUILD)/examples/game

$(BUILD)/examples/game: $(GAME_SOURCES) demos/game/game.h src/api/zoetrope.h $(SHARED_LIBRARY)
	@mkdir -p $(@D)
	@echo "cc demos/game"
	@$(LINK) -std=c11 $(WARNINGS) $(EXAMPLE_FLAGS) $(GAME_SOURCES) $(USE_SHARED_LIBRARY) \
		$(SDL2_LIBS) -lm -o $@

game-gif: $(BUILD)/examples/game
	@$< --record 4.5 > $(BUILD)/game.ppm
	@convert -delay 5 $(BUILD)/game.ppm +dither $(BUILD)/game.gif
	@gifsicle -O3 --lossy=100 --no-warnings $(BUILD)/game.gif -o docs/images/game.gif

# The autopilot can win only if picking, root motion and events all work.
test-game: $(BUILD)/examples/game
	@$< --record 6 2>&1 > /dev/null | grep -E '^[1-9][0-9]* defeated, [1-9][0-9]* steps$$' > /dev/null
	@echo "[  PASSED  ] the game plays itself"

$(foreach file,$(GAME_SOURCES),$(call checks,$(file))): LANGUAGE += $(EXAMPLE_FLAGS)
