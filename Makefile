# make            build build/cellua and build/cellua.so; this installs nothing
# make demo       install missing packages, build, and render an example
# make test       install missing packages, build, and run the tests
# make check      run the linters and a build that allows no warning (`make format` mends the layout)
# make bench      time cellua beside its peers (ROWS='F1 D1' picks rows)
# make gallery    make the pictures of docs/gallery again
# make install    also uninstall, dist and deb; see docs/install.md
#
# CC, CFLAGS, CPPFLAGS and LDFLAGS are yours to set. V=1 shows each command.

VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

package = $(shell $(PKG_CONFIG) $(1) 2>/dev/null)
installed = $(shell $(PKG_CONFIG) --exists $(1) 2>/dev/null && echo $(1))
LUA_PACKAGE := $(firstword $(foreach name,lua5.4 lua-5.4 lua54,$(call installed,$(name))) lua)
WITH_ISAL ?= $(if $(call installed,libisal),yes,no)
ISAL := $(if $(filter yes,$(WITH_ISAL)),libisal)

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wpedantic
PROJECT_FLAGS := -std=c11 -D_XOPEN_SOURCE=700 -DCELLUA_VERSION='"$(VERSION)"' $(if $(ISAL),-DHAVE_ISAL) \
	-Isrc -pthread -fPIC -fvisibility=hidden $(WARNINGS) \
	$(patsubst -I%,-isystem %,$(call package,--cflags $(LUA_PACKAGE) libpng zlib $(ISAL)))
LIBS := $(call package,--libs libpng zlib $(ISAL)) -lgif -lm -pthread
LUA_LIBS := $(call package,--libs $(LUA_PACKAGE))

# Each file of src/kernel/vector is compiled once for each instruction set of the target.
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
ISAS := portable $(if $(filter x86_64%,$(MACHINE)),avx2 avx512) $(if $(filter aarch64% arm64%,$(MACHINE)),neon)
ISA_FLAGS_avx2 := -mavx2 -mbmi -mbmi2 -mpopcnt
ISA_FLAGS_avx512 := $(ISA_FLAGS_avx2) -mavx512f -mavx512bw -mavx512dq -mavx512vl
isa_flags = -O3 -DISA=$(1) -DISA_$(1) $(ISA_FLAGS_$(1))

SOURCES := $(sort $(shell find src -name '*.c'))
VECTOR_SOURCES := $(filter src/kernel/vector/%,$(SOURCES))
HOST_SOURCES := $(filter src/main.c src/cli/%,$(SOURCES))
SCRIPT_SOURCES := $(filter src/script/%,$(SOURCES))
CORE_SOURCES := $(filter-out $(VECTOR_SOURCES) $(HOST_SOURCES) $(SCRIPT_SOURCES),$(SOURCES))
EMBEDDED := $(sort $(shell find scripts/cellua -type f))

objects = $(1:%.c=$(BUILD)/obj/%.o)
CORE_OBJECTS := $(call objects,$(CORE_SOURCES)) $(foreach isa,$(ISAS),$(VECTOR_SOURCES:%.c=$(BUILD)/obj/%.$(isa).o))
SCRIPT_OBJECTS := $(call objects,$(SCRIPT_SOURCES)) $(BUILD)/obj/embedded.o

# Starts a recipe line: makes the target's folder, and says in a word what is being done.
say = @mkdir -p $(@D) $(if $(V),&& set -x,&& printf '  %-6s%s\n' $(1) $@) &&
COMPILE = $(call say,cc) $(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@
LINK = $(call say,link) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^
ARCHIVE = $(call say,ar) rm -f $@ && $(AR) rcs $@ $(filter %.o,$^)
# For a second make, which sees the packages installed meanwhile: every CPU, unless -j was given.
IN_PARALLEL = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc 2>/dev/null || echo 2))

.PHONY: all demo bench gallery clean
.SUFFIXES:
.DELETE_ON_ERROR:

all: $(BUILD)/cellua $(BUILD)/cellua.so

$(BUILD)/cellua: $(call objects,$(HOST_SOURCES)) $(SCRIPT_OBJECTS) $(BUILD)/core.a
	$(LINK) $(LUA_LIBS) $(LIBS)

# The pool's threads outlive the Lua state, so the module must never be unloaded.
$(BUILD)/cellua.so: $(SCRIPT_OBJECTS) $(BUILD)/core.a
	$(LINK) -shared -Wl,-z,nodelete $(LIBS)

# Folders are prerequisites here and below so that a deleted file is noticed.
$(BUILD)/core.a: $(CORE_OBJECTS) $(sort $(dir $(SOURCES)))
	$(ARCHIVE)

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	$(COMPILE) $<

define isa_rule
$(BUILD)/obj/%.$(1).o: %.c $(BUILD)/flags
	$$(COMPILE) $(call isa_flags,$(1)) $$<
endef
$(foreach isa,$(ISAS),$(eval $(call isa_rule,$(isa))))

$(BUILD)/obj/embedded.o: $(BUILD)/obj/embedded.c $(BUILD)/flags
	$(COMPILE) $<

$(BUILD)/obj/embedded.c: scripts/embed $(EMBEDDED) $(sort $(dir $(EMBEDDED)))
	$(call say,embed) scripts/embed $(EMBEDDED) > $@

# Every object depends on this record of the flags, which is rewritten when they change.
FLAGS := $(strip $(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(LUA_LIBS) $(LIBS))
ifneq ($(FLAGS),$(shell cat $(BUILD)/flags 2>/dev/null))
.PHONY: $(BUILD)/flags
endif
$(BUILD)/flags:
	@scripts/setup --check build
	@mkdir -p $(@D) && printf '%s\n' '$(subst ','\'',$(FLAGS))' > $@

demo:
	@scripts/setup build speed
	@$(MAKE) $(IN_PARALLEL) all
	$(BUILD)/cellua gosper-gun -g 240 -o out/demo/ -o out/demo.gif

bench: all $(if $(ISAL),$(BUILD)/bench-encoder)
	@CELLUA=$(BUILD)/cellua ENCODER=$(BUILD)/bench-encoder scripts/bench $(ROWS)

$(BUILD)/bench-encoder: $(call objects,scripts/benchmark/encoder.c)
	$(LINK) $(LIBS)

gallery: all
	CELLUA=$(BUILD)/cellua scripts/gallery

clean:
	rm -rf $(BUILD)

include $(wildcard scripts/make/*.mk)
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
