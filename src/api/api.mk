# The shared library. Everything is compiled hidden, so it exports only what zoetrope.h marks.

SONAME := libzoetrope.so.$(firstword $(subst ., ,$(VERSION)))
SHARED_LIBRARY := $(BUILD)/libzoetrope.so.$(VERSION)

all: $(SHARED_LIBRARY)

# From the archive it takes only what the public functions reach.
$(SHARED_LIBRARY): $(call objects,$(wildcard src/api/*.c)) $(LIBRARY)
	@$(LINK) -shared $(SHARED_FLAGS) $^ $(LIBS) -o $@
	@ln -sf $(@F) $(BUILD)/$(SONAME)
	@ln -sf $(SONAME) $(BUILD)/libzoetrope.so
