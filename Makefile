# `make` builds build/cellua and build/cellua.so, and installs nothing.

VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

LUA_PACKAGE := $(firstword $(foreach name,lua5.4 lua-5.4 lua54,$(shell $(PKG_CONFIG) --exists $(name) && echo $(name))) lua)
WITH_ISAL ?= $(shell $(PKG_CONFIG) --exists libisal && echo yes)
PACKAGES := libpng zlib $(if $(filter yes,$(WITH_ISAL)),libisal)

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wpedantic
PROJECT_FLAGS := -std=c11 -D_XOPEN_SOURCE=700 -DCELLUA_VERSION='"$(VERSION)"' -Isrc -pthread -fPIC -fvisibility=hidden \
	$(if $(filter yes,$(WITH_ISAL)),-DHAVE_ISAL) $(WARNINGS) \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(LUA_PACKAGE) $(PACKAGES)))
LIBS := $(shell $(PKG_CONFIG) --libs $(PACKAGES)) -lgif -lm -pthread
LUA_LIBS := $(shell $(PKG_CONFIG) --libs $(LUA_PACKAGE))
COMPILE = $(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP

# Each file of src/kernel/vector is compiled once for each instruction set of the target.
MACHINE := $(shell $(CC) -dumpmachine)
ISAS := portable $(if $(filter x86_64%,$(MACHINE)),avx2 avx512) $(if $(filter aarch64% arm64%,$(MACHINE)),neon)
ISA_FLAGS_avx2 := -mavx2 -mbmi -mbmi2 -mpopcnt
ISA_FLAGS_avx512 := $(ISA_FLAGS_avx2) -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi2 -mavx512vpopcntdq

SOURCES := $(sort $(shell find src -name '*.c'))
VECTOR_SOURCES := $(filter src/kernel/vector/%,$(SOURCES))
HOST_SOURCES := $(filter src/main.c src/cli/%,$(SOURCES))
SCRIPT_SOURCES := $(filter src/script/%,$(SOURCES))
CORE_SOURCES := $(filter-out $(VECTOR_SOURCES) $(HOST_SOURCES) $(SCRIPT_SOURCES),$(SOURCES))
EMBEDDED := $(sort $(shell find scripts/cellua -type f))

objects = $(1:%.c=$(BUILD)/obj/%.o)
CORE_OBJECTS := $(call objects,$(CORE_SOURCES)) $(foreach isa,$(ISAS),$(VECTOR_SOURCES:%.c=$(BUILD)/obj/%.$(isa).o))
SCRIPT_OBJECTS := $(call objects,$(SCRIPT_SOURCES)) $(BUILD)/obj/embedded.o

.PHONY: all clean test test-c test-lua
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/cellua $(BUILD)/cellua.so

$(BUILD)/cellua: $(call objects,$(HOST_SOURCES)) $(SCRIPT_OBJECTS) $(BUILD)/core.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LUA_LIBS) $(LIBS)

# The pool's threads outlive the Lua state, so the module must never be unloaded.
$(BUILD)/cellua.so: $(SCRIPT_OBJECTS) $(BUILD)/core.a
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-z,nodelete -o $@ $^ $(LIBS)

$(BUILD)/core.a: $(CORE_OBJECTS)
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

define isa_rule
$(BUILD)/obj/%.$(1).o: %.c
	@mkdir -p $$(@D)
	$$(COMPILE) -O3 -DISA=$(1) -DISA_$(1) $$(ISA_FLAGS_$(1)) -c -o $$@ $$<
endef
$(foreach isa,$(ISAS),$(eval $(call isa_rule,$(isa))))

$(BUILD)/obj/embedded.o: scripts/embed $(EMBEDDED)
	@mkdir -p $(@D)
	scripts/embed $(EMBEDDED) > $(@:.o=.c)
	$(COMPILE) -c -o $@ $(@:.o=.c)

# Each tests/c/NAME_test.c is a program; tests/c/support holds what they share.
C_TESTS := $(patsubst tests/c/%.c,$(BUILD)/tests/%,$(wildcard tests/c/*_test.c))

$(BUILD)/support.a: $(call objects,$(wildcard tests/c/support/*.c))
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/tests/%: $(BUILD)/obj/tests/c/%.o $(BUILD)/support.a $(BUILD)/core.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) -lcmocka

test: test-c test-lua

test-c: $(C_TESTS)
	@set -e; for test in $^; do $$test; done

test-lua: all
	CELLUA=$(abspath $(BUILD))/cellua LUA_CPATH='$(abspath $(BUILD))/?.so;;' lua5.4 $$(command -v busted)

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
