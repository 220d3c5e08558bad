# meshoptimizer is optional; MESHOPTIMIZER= leaves it out. Debian ships no .pc file for it, so the
# test is whether a program that calls it links.
MESHOPTIMIZER ?= $(shell echo 'int main(void) { return meshopt_simplifyScale(0, 0, 12) > 0; }' | \
	$(CC) $(CPPFLAGS) $(LDFLAGS) -include meshoptimizer.h -x c - -lmeshoptimizer -o /dev/null \
	2>/dev/null && echo yes)
ifneq ($(MESHOPTIMIZER),)
LIBS += -lmeshoptimizer
$(BUILD)/obj/src/bake/mesh/simplify.o $(call checks,src/bake/mesh/simplify.c): LANGUAGE += -DZOE_MESHOPTIMIZER
endif
