# `make test-library` checks the shared library from outside. It needs a C++ compiler.

.PHONY: test-library
test-library: $(BUILD)/examples/from_cpp examples test-release $(if $(SDL2),test-game)
	@sed -n 's/^ZOE_API .*\(zoe_[a-z_]*\)(.*/\1/p' src/api/zoetrope.h | sort > $(BUILD)/declared.txt
	@nm -D --defined-only --just-symbols $(SHARED_LIBRARY) | sort | diff $(BUILD)/declared.txt -
	@! sed -n 's/^ZOE_API .*\(zoe_[a-z_]*\)(.*/\1/p' tests/release/1/zoetrope.h | sort | \
		comm -23 - $(BUILD)/declared.txt | sed 's/$$/ is gone/' | grep .
	@$<
	@test $$($(BUILD)/examples/fade | wc -c) = $$((15 + 320 * 240 * 3))
	@echo "[  PASSED  ] exports, C++ and the examples"

$(BUILD)/examples/from_cpp: tests/api/from_cpp.cpp src/api/zoetrope.h $(SHARED_LIBRARY)
	@mkdir -p $(@D)
	@$(CXX) -std=c++11 -Wall -Wextra -Wpedantic -Wno-missing-field-initializers -Werror \
		$(SANITIZER_FLAGS) -Isrc/api $< $(USE_SHARED_LIBRARY) -o $@
