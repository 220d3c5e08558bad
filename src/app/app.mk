# The zoetrope program, and `make run`.

PROGRAM := $(BUILD)/zoetrope
APP := $(BUILD)/libapp.a
APP_SOURCES := $(filter-out src/app/main.c,\
	$(wildcard src/app/*.c src/app/cli/*.c src/app/commands/*.c src/app/report/*.c))

# SDL2 is optional; SDL2= leaves it out. Such a program writes files, and opens no window.
SDL2 ?= $(shell $(PKG_CONFIG) --exists sdl2 && echo yes)
ifneq ($(SDL2),)
SDL2_LIBS := $(shell $(PKG_CONFIG) --libs sdl2)
$(BUILD)/obj/src/app/window.o $(call checks,src/app/window.c): LANGUAGE += -DZOE_HAVE_SDL2 \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags sdl2))
endif

$(APP): $(call objects,$(APP_SOURCES))

$(PROGRAM): $(call objects,src/app/main.c) $(APP) $(VIEWER) $(LIBRARY)
	@echo "link $@"
	@$(LINK) $^ $(LIBS) $(SDL2_LIBS) -o $@

all: $(PROGRAM)

# The comparison prints its figures only where it can open no window.
.PHONY: run
run: all
	@figures=$$($(PROGRAM)) && if [ -n "$$figures" ]; then \
		echo "$$figures" && $(PROGRAM) --out $(BUILD)/compare.gif; fi
