# `make test-docs [CORPUS=folder]` runs every zoetrope command in the README and the manual, and checks
# the links between their pages. Commands on other people's models need the corpus.

.PHONY: test-docs
test-docs: all
	@sh tests/docs/check-links README.md docs/*.md
	@bash tests/docs/run-commands $(BUILD) '$(CORPUS)' README.md docs/*.md
