# The tests. Each file is a target of its own, such as `make rule_test` or `make examples_spec`.

C_TESTS := $(basename $(notdir $(wildcard tests/c/*_test.c)))
SPECS := $(basename $(notdir $(wildcard tests/spec/*_spec.lua)))
TEST_PROGRAMS := $(C_TESTS:%=$(BUILD)/tests/%)

# Debian's busted starts whichever Lua is the default, so it is handed to 5.4 by name.
BUSTED ?= lua5.4 $$(command -v busted)
# Where a stock Lua finds cellua.so.
MODULE_FOLDER ?= $(BUILD)
# Runs a test program that was built for another processor.
EMULATOR ?=

.PHONY: test test-c test-lua test-programs $(C_TESTS) $(SPECS)

test:
	@scripts/setup build speed test
	@$(MAKE) $(IN_PARALLEL) --output-sync test-c test-lua
	@echo 'All tests passed.'

test-c: $(C_TESTS)
test-lua: $(SPECS)
test-programs: $(TEST_PROGRAMS)

$(C_TESTS): %: $(BUILD)/tests/%
	@echo 'tests/c/$@.c'
	@$(EMULATOR) $< 2>&1

$(SPECS): all
	@echo 'tests/spec/$@.lua'
	@CELLUA="$(abspath $(BUILD))/cellua" LUA_CPATH="$(abspath $(MODULE_FOLDER))/?.so;;" $(BUSTED) tests/spec/$@.lua

$(BUILD)/tests/script_test: $(BUILD)/obj/tests/c/script_test.o $(SCRIPT_OBJECTS) $(BUILD)/core.a
	$(LINK) $(LUA_LIBS) $(LIBS) -lcmocka

$(filter-out %/script_test,$(TEST_PROGRAMS)): $(BUILD)/tests/%: $(BUILD)/obj/tests/c/%.o $(BUILD)/support.a $(BUILD)/core.a
	$(LINK) $(LIBS) -lcmocka

$(BUILD)/support.a: $(call objects,$(wildcard tests/c/support/*.c))
	$(ARCHIVE)

# The plain stepper is not under test, and a sanitizer would make it most of the tests' time.
$(call objects,$(wildcard tests/c/support/plain_*.c)): override CFLAGS += -O2 -fno-sanitize=all
