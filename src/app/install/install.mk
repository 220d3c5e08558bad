# make install      into PREFIX, under DESTDIR if that is set
# make uninstall    with the same settings
# make dist         the source, as a tarball in the build folder

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share

MANUAL := $(BUILD)/manual
TARBALL := $(BUILD)/zoetrope-$(VERSION).tar.gz

$(MANUAL): $(call objects,src/app/install/manual.c) $(APP) $(VIEWER) $(LIBRARY)
	@$(LINK) $^ $(LIBS) $(SDL2_LIBS) -o $@

$(BUILD)/zoetrope.1: $(MANUAL)
	@$(RUNNER) $< man > $@

$(BUILD)/zoetrope.bash: $(MANUAL)
	@$(RUNNER) $< bash > $@

# Made with the rest, so that `sudo make install` has nothing to build; but they are written by a
# program, which a cross build can run only through RUNNER.
ifeq ($(MACHINE),$(shell uname -m))
all: $(BUILD)/zoetrope.1 $(BUILD)/zoetrope.bash
endif

.PHONY: install uninstall dist
install: all $(BUILD)/zoetrope.1 $(BUILD)/zoetrope.bash
	install -D -t "$(DESTDIR)$(BINDIR)" $(PROGRAM) $(IMPORTER)
	install -D -m 644 -t "$(DESTDIR)$(LIBDIR)" $(LIBRARY) $(SHARED_LIBRARY)
	ln -sf $(notdir $(SHARED_LIBRARY)) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libzoetrope.so"
	install -D -m 644 -t "$(DESTDIR)$(INCLUDEDIR)" src/api/zoetrope.h
	install -D -m 644 -t "$(DESTDIR)$(DATADIR)/man/man1" $(BUILD)/zoetrope.1
	install -D -m 644 $(BUILD)/zoetrope.bash "$(DESTDIR)$(DATADIR)/bash-completion/completions/zoetrope"
	@printf '%s\n' "prefix=$(PREFIX)" \
		"libdir=$(subst $(PREFIX)/,\$${prefix}/,$(LIBDIR))" \
		"includedir=$(subst $(PREFIX)/,\$${prefix}/,$(INCLUDEDIR))" '' \
		'Name: Zoetrope' \
		'Description: A software renderer for characters animated in five techniques' \
		'Version: $(VERSION)' \
		'Cflags: -I"$${includedir}"' \
		'Libs: -L"$${libdir}" -lzoetrope' \
		'Libs.private: $(filter-out -Wl%,$(LIBS))' | \
		install -D -m 644 /dev/stdin "$(DESTDIR)$(LIBDIR)/pkgconfig/zoetrope.pc"

uninstall:
	rm -f $(foreach file,zoetrope zoetrope-import,"$(DESTDIR)$(BINDIR)/$(file)")
	rm -f $(foreach file,libzoetrope.a libzoetrope.so $(SONAME) $(notdir $(SHARED_LIBRARY)) \
		pkgconfig/zoetrope.pc,"$(DESTDIR)$(LIBDIR)/$(file)")
	rm -f "$(DESTDIR)$(INCLUDEDIR)/zoetrope.h" "$(DESTDIR)$(DATADIR)/man/man1/zoetrope.1" \
		"$(DESTDIR)$(DATADIR)/bash-completion/completions/zoetrope"

dist:
	@mkdir -p $(BUILD)
	@tar --create --gzip --file $(TARBALL) --sort=name --owner=0 --group=0 --numeric-owner \
		--transform 'flags=r;s|^|zoetrope-$(VERSION)/|' \
		$(wildcard Makefile CMakeLists.txt *.md LICENSE .ci .clang-* .gitignore assets demos docs src tests)
	@echo "wrote $(TARBALL)"
