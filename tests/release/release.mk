# `make test-release` checks that programs written for release 1 still build and run. The folder 1/
# holds that release's header and examples. Never edit them.

RELEASE := $(BUILD)/release
RELEASE_HEADERS_old := tests/release/1
RELEASE_HEADERS_new := src/api
RELEASE_INPUTS = tests/release/1/zoetrope.h src/api/zoetrope.h $(SHARED_LIBRARY)
release_cc = $(LINK) -std=c11 $(WARNINGS) -Werror -I$(RELEASE_HEADERS_$*) $(EXAMPLE_FLAGS)

# The playground has no end, so it passes if `timeout` has to stop it.
.PHONY: test-release
test-release: $(RELEASE)/prototypes.o $(RELEASE)/board $(foreach header,old new,\
		$(addprefix $(RELEASE)/$(header)-,layout.txt fade.ppm $(if $(SDL2),playground)))
	@awk -f tests/release/compare.awk $(RELEASE)/old-layout.txt $(RELEASE)/new-layout.txt
	@cmp $(RELEASE)/old-fade.ppm $(RELEASE)/new-fade.ppm
	@test $$(wc -c < $(RELEASE)/old-fade.ppm) = $$((15 + 320 * 240 * 3))
	@for program in $(filter %playground,$^); do \
		SDL_VIDEODRIVER=dummy timeout 1 $$program; test $$? = 124 || exit 1; done
	@$(RELEASE)/board
	@echo "[  PASSED  ] release 1's structs, prototypes and examples"

$(RELEASE)/%-layout.txt: tests/release/layout.awk $(RELEASE_INPUTS)
	@mkdir -p $(@D)
	@$(CC) -E -P $(RELEASE_HEADERS_$*)/zoetrope.h | awk -f $< | $(release_cc) -x c - -o $(basename $@)
	@$(basename $@) > $@

# The compiler refuses a function that is declared again with another type.
$(RELEASE)/prototypes.o: $(RELEASE_INPUTS)
	@mkdir -p $(@D)
	@awk '/^ZOE_API/, /;/' $< | $(CC) -std=c11 -include src/api/zoetrope.h -x c -c - -o $@

$(RELEASE)/%-fade.ppm: tests/release/1/fade.c $(RELEASE_INPUTS)
	@mkdir -p $(@D)
	@$(release_cc) $< $(USE_SHARED_LIBRARY) -o $(basename $@)
	@$(basename $@) > $@

$(RELEASE)/%-playground: tests/release/1/playground.c $(RELEASE_INPUTS)
	@mkdir -p $(@D)
	@$(release_cc) $< $(USE_SHARED_LIBRARY) $(SDL2_LIBS) -lm -o $@

$(RELEASE)/hero.h: $(PROGRAM)
	@mkdir -p $(@D)
	@$(PROGRAM) bake --technique skinned --clip walk --out $@ > /dev/null

$(RELEASE)/board: tests/release/board.c tests/release/1/example.c $(RELEASE)/hero.h $(LIBRARY)
	@$(LINK) $(LANGUAGE) $(WARNINGS) -Werror -I$(RELEASE) $(filter-out %.h,$^) $(LIBS) -o $@

tidy/tests/release/1/fade.c tidy/tests/release/1/playground.c: LANGUAGE += $(EXAMPLE_FLAGS)
tidy/tests/release/1/example.c: TIDY_FLAGS += -Itests/tiny/lint
