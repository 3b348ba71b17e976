# The checks. Each linter is a target of its own, and `make tidy/src/base/pool.c` looks at one file.

C_FILES = $(sort $(shell find src scripts tests -name '*.[ch]'))
SHELL_FILES = $(shell grep -rlE '^.(!/.*\b(ba)?sh| shellcheck shell=.*)$$' .ci scripts tests examples)
LINTERS := lint-format lint-includes lint-lua lint-types lint-shell lint-tidy
TIDY := $(addprefix tidy/,$(filter %.c,$(C_FILES)))

.PHONY: check lint format no-warnings $(LINTERS) $(TIDY)

check:
	@scripts/setup build speed test lint
	@$(MAKE) $(IN_PARALLEL) --output-sync --keep-going lint no-warnings

lint: $(LINTERS)

format:
	@clang-format -i $(C_FILES)

# These are CC's warnings; clang-tidy reports clang's.
no-warnings:
	@$(MAKE) BUILD=$(BUILD)/strict CFLAGS='$(CFLAGS) -Werror' all test-programs

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

lint-includes:
	@scripts/check-includes

lint-lua:
	@luacheck --quiet --no-color .

lint-types:
	@scripts/check-types $(BUILD)/types

lint-shell:
	@shellcheck $(SHELL_FILES)

lint-tidy: $(TIDY)

# Vector code is read as the last, which is the widest, of its instruction sets.
$(TIDY): tidy/%:
	@clang-tidy --quiet $* -- $(PROJECT_FLAGS) $(CPPFLAGS) -fno-caret-diagnostics \
		$(if $(filter $(VECTOR_SOURCES),$*),$(call isa_flags,$(lastword $(ISAS))))
