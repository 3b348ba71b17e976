# Fuzzing. Each tests/fuzz/NAME.c has its small cases in tests/fuzz/cases/NAME, which `make test` replays.
# `make fuzz` runs libFuzzer from them; copy any input that it reports among the cases.

FUZZ_TARGETS := $(notdir $(wildcard tests/fuzz/cases/*))
FUZZ_SECONDS ?= 600
FUZZ_BUILD := $(BUILD)/fuzzing
FUZZ_CC ?= clang
FUZZ_SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all

.PHONY: fuzz fuzzers fuzz-replay $(FUZZ_TARGETS:%=fuzz-%)

test-c: fuzz-replay

fuzz-replay: $(FUZZ_TARGETS:%=$(BUILD)/replay/%)
	@echo 'tests/fuzz/cases'
	@set -e; for name in $(FUZZ_TARGETS); do $(EMULATOR) $(BUILD)/replay/$$name tests/fuzz/cases/$$name/*; done

$(FUZZ_TARGETS:%=$(BUILD)/replay/%): $(BUILD)/replay/%: $(BUILD)/obj/tests/fuzz/%.o \
		$(BUILD)/obj/tests/fuzz/replay.o $(BUILD)/core.a
	$(LINK) $(LIBS)

$(FUZZ_TARGETS:%=$(BUILD)/fuzzers/%): $(BUILD)/fuzzers/%: $(BUILD)/obj/tests/fuzz/%.o $(BUILD)/core.a
	$(LINK) $(LIBS) -fsanitize=fuzzer

fuzzers:
	@$(MAKE) BUILD=$(FUZZ_BUILD) CC='$(FUZZ_CC)' CFLAGS='-O1 -g $(FUZZ_SANITIZERS) -fsanitize=fuzzer-no-link' \
		$(FUZZ_TARGETS:%=$(FUZZ_BUILD)/fuzzers/%)

fuzz: $(FUZZ_TARGETS:%=fuzz-%)

$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: fuzzers
	@mkdir -p $(FUZZ_BUILD)/corpus/$*
	$(FUZZ_BUILD)/fuzzers/$* -max_total_time=$(FUZZ_SECONDS) -max_len=2048 -timeout=20 -verbosity=0 \
		-print_funcs=0 -print_final_stats=1 -artifact_prefix=$(FUZZ_BUILD)/$*- $(FUZZ_BUILD)/corpus/$* tests/fuzz/cases/$*
