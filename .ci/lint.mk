# `make lint` checks all C code; `make lint FILES="a.c b.h"` only those. `make format` rewrites.

FILES ?= $(shell find src assets demos tests -name '*.[ch]' 2>/dev/null)
# These two cannot be parsed without their makers' kits, so only their format is checked.
PARSED := $(filter-out demos/boards/pico/% demos/boards/esp-idf/%,$(filter %.c,$(FILES)))
TIDY_RUNS := $(addprefix tidy/,$(PARSED))
TIDY_FLAGS = $(LANGUAGE) $(PACKAGE_FLAGS)

.PHONY: lint format check-format $(TIDY_RUNS)
lint: check-format $(TIDY_RUNS)

format:
	@clang-format -i $(FILES)

check-format:
	@clang-format --dry-run --Werror $(FILES)

# The path analysis would spend ten minutes on the whole tree. TIDY_PATHS=225000 is its own default.
TIDY_PATHS ?= 10000

# Kernels are checked at the widest set. With __SCE__, clang's immintrin.h leaves out the sets that
# are not turned on, which would take longer to check than the kernel.
WIDEST := $(lastword $(SETS))
$(TIDY_RUNS): tidy/%:
	@report=$$(clang-tidy --quiet $* -- $(TIDY_FLAGS) -DZOE_FOR_$(WIDEST) $(SET_FLAGS_$(WIDEST)) \
		-D__SCE__ -Xclang -analyzer-config -Xclang max-nodes=$(TIDY_PATHS) 2>&1) || \
		{ echo "$$report"; exit 1; }

# The compiler as a type checker, on the source alone, with every kernel on every set.
CHECKED := $(filter-out tests/%,$(PARSED))
TYPE_RUNS := $(addprefix types/,$(CHECKED))

.PHONY: typecheck $(TYPE_RUNS)
typecheck: $(TYPE_RUNS)
$(TYPE_RUNS): types/%:
	@$(foreach set,$(if $(filter %_wide.c,$*),$(SETS),scalar),$(CC) $(TIDY_FLAGS) $(WARNINGS) -Werror \
		-DZOE_FOR_$(set) $(SET_FLAGS_$(set)) -fsyntax-only $* &&) true
types/demos/microcontroller/example.c: TIDY_FLAGS += -Itests/tiny/lint
