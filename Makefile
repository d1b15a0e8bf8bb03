VERSION = 0.1.0

CFLAGS ?= -O2
PREFIX ?= /usr/local
BUILD ?= build

STANDARD = -std=c11 -D_POSIX_C_SOURCE=200809L -DVERSION='"$(VERSION)"' -I.
# For cli/ alone: MAP_ANONYMOUS and getentropy, which came into POSIX later, and the X/Open calls.
EXTENSIONS = -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wmissing-prototypes \
	-Wstrict-prototypes -Wwrite-strings -Wvla
COMPILE = $(CC) $(STANDARD) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)
SANITIZERS = -g1 -Og -fsanitize=address,undefined -fno-sanitize-recover=all

C_FILES = $(sort $(shell find cli core -name '*.[ch]'))
SOURCES = $(filter-out core/tests/% cli/tests/% cli/main.c,$(filter %.c,$(C_FILES)))
DEFINITIONS = $(sort $(wildcard core/dialect/*/*.ops))
# The code that every run needs is linked first, so that a short run maps fewer pages.
STARTING = $(filter-out cli/actions/%,$(filter cli/%,$(SOURCES))) \
	$(addprefix cli/actions/,changes.c clone.c rewriting.c weights.c) \
	$(addprefix core/,base/% syntax/% ir/% parse/% print/% rewrite/% lit/run_lines.c \
	$(addprefix dialect/,debug_info.c definition.c doubtful_% %_compile.c registry.c \
		symbol_strings.c variables.c vocabulary.c) \
	$(addprefix select/,compile.c heads.c interest.c match% position.c reader.c tree.c walk.c) \
	$(addprefix clone/,clone.c converted_symbols.c seeds.c specialisation.c subprogram.c users.c))
LINK_ORDER = $(filter $(STARTING),$(SOURCES)) $(filter-out $(STARTING),$(SOURCES))
OBJECTS = $(LINK_ORDER:%.c=$(BUILD)/%.o) $(BUILD)/embedded.o
PROGRAM = $(BUILD)/mlir-clone

TEST_SOURCES = $(filter core/tests/%.c cli/tests/%.c,$(C_FILES))
TESTS = $(patsubst %.c,$(BUILD)/%,$(filter %_test.c,$(TEST_SOURCES)))
FUZZERS = $(patsubst %.c,$(BUILD)/%,$(filter %_fuzz.c,$(TEST_SOURCES)))
TEST_SUPPORT = $(patsubst %.c,$(BUILD)/%.o,$(filter-out %_test.c %_fuzz.c,$(TEST_SOURCES)))
FUZZ_SECONDS ?= 600

# EMULATOR runs programs that were built for another processor.
EMULATOR ?=

all: $(PROGRAM)

$(PROGRAM): $(BUILD)/cli/main.o $(OBJECTS)
	$(LINK) -o $@ $^

$(BUILD)/cli/%.o: STANDARD += $(EXTENSIONS)
$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(BUILD)/embedded.c: core/dialect/embed.sh $(DEFINITIONS) $(dir $(DEFINITIONS))
	@mkdir -p $(@D)
	sh core/dialect/embed.sh $(DEFINITIONS) >$@

$(BUILD)/embedded.o: $(BUILD)/embedded.c
	$(COMPILE) -c -o $@ $<

# Tests

$(TESTS): %: %.o $(TEST_SUPPORT) $(OBJECTS)
	$(LINK) -o $@ $^ -lcmocka

$(TEST_SOURCES:%.c=$(BUILD)/%.o): | cmocka

cmocka:
	@sh .ci/install libcmocka-dev

# With -j the programs run side by side, so the output of each is held until it ends.
$(TESTS:%=%.run): %.run: %
	@$(EMULATOR) $< >$<.log 2>&1; status=$$?; cat $<.log; exit $$status

# ONLY_TESTS names sources, and ONLY_TRANSCRIPTS golden files. By default all are run.
ONLY_TESTS = $(filter %_test.c,$(TEST_SOURCES))
unit-test: $(ONLY_TESTS:%.c=$(BUILD)/%.run)

golden-test: $(PROGRAM)
	EMULATOR='$(EMULATOR)' sh testdata/run-golden.sh $(PROGRAM) $(ONLY_TRANSCRIPTS)

manual-test: $(PROGRAM)
	sh testdata/check-manual.sh $(PROGRAM)

test: unit-test golden-test manual-test

update-golden: $(PROGRAM)
	sh testdata/run-golden.sh --update $(PROGRAM)

# Instrumented frames are several times larger, and the deepest tests need the room. Without
# thresholds, the golden transcripts have lazy bodies and threads too.
sanitize:
	ulimit -s 65536 && $(MAKE) BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZERS) -DNO_THRESHOLDS' test

# Only the tests that ask for threads, and the transcripts with several chunks or files, can race.
sanitize-threads:
	ulimit -s 65536 && TSAN_OPTIONS=halt_on_error=1 $(MAKE) BUILD=$(BUILD)/threads \
		CFLAGS='-g1 -O1 -fsanitize=thread -DNO_THRESHOLDS $(filter -Werror,$(CFLAGS))' \
		ONLY_TESTS="$$(grep -lE '"-j[0-9]|pool' $(ONLY_TESTS) | xargs)" \
		ONLY_TRANSCRIPTS="$$(grep -lE ' (-i|-j.*|--jobs|--split-input-file|.*\.log) ' testdata/*/*.golden | xargs)" \
		unit-test golden-test

# Each check is a target, so that -j runs them side by side. A folder of testdata/ adds one by having
# a run.sh, which gets the program.
MLIR_SCRIPTS = $(filter-out testdata/fuzz/%,$(wildcard testdata/*/run.sh)) testdata/check-definitions.sh
MLIR_EDITS = $(BUILD)/cli/tests/random_edits_test $(BUILD)/cli/tests/candidates_test
MLIR_CHECKS = $(addsuffix .check,$(MLIR_EDITS) $(MLIR_SCRIPTS))

$(MLIR_SCRIPTS:%=%.check): %.check: $(PROGRAM)
	sh $* $(PROGRAM)

$(MLIR_EDITS:%=%.check): %.check: %
	sh testdata/check-edits.sh $<

check-mlir: $(PROGRAM) $(MLIR_CHECKS)
	sh testdata/run-golden.sh --verify $(PROGRAM)
	sh testdata/run-golden.sh $(PROGRAM) testdata/*/mlir-opt.transcript
	sh testdata/check-traits.sh $(PROGRAM)

$(FUZZERS): %: %.o $(TEST_SUPPORT) $(OBJECTS)
	$(LINK) -fsanitize=fuzzer -o $@ $^ -lcmocka

fuzzers: $(FUZZERS)

fuzz:
	@sh .ci/install clang libclang-rt-dev
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZERS) -O1 -fsanitize=fuzzer-no-link' fuzzers
	sh testdata/fuzz/run.sh $(BUILD)/fuzz $(FUZZ_SECONDS)

bench: $(PROGRAM)
	@sh .ci/install python3 time mlir-22-tools
	python3 testdata/bench/run.py $(PROGRAM) $(BUILD)/bench
	python3 testdata/bench/reduce.py $(PROGRAM) $(BUILD)/bench

# The analyzer follows this many steps from each function. Its own default, 225000, takes ten times
# as long.
ANALYZER_STEPS ?= 15000
TIDIED = $(patsubst %.c,$(BUILD)/%.tidy,$(filter %.c,$(C_FILES)))

# The object stands for the headers, so a file is looked at again only if it would be compiled again.
$(TIDIED): $(BUILD)/%.tidy: $(BUILD)/%.o .clang-tidy
	clang-tidy --quiet $*.c -- $(STANDARD) $(EXTENSIONS) $(WARNINGS) \
		-Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_STEPS) >$@ 2>&1 || { cat $@; false; }

lint: $(TIDIED) $(PROGRAM)
	clang-format --dry-run -Werror $(C_FILES)
	mandoc -T lint -W warning man/*
	sh testdata/check-structure.sh $(BUILD) $(BUILD)/cli/main.o $(OBJECTS)

# Shipping

ROOT = $(DESTDIR)$(PREFIX)
MANUALS = $(foreach page,$(notdir $(wildcard man/*)),man$(subst .,,$(suffix $(page)))/$(page))
BASH_COMPLETION = share/bash-completion/completions/mlir-clone
ZSH_COMPLETION = share/zsh/site-functions/_mlir-clone
INSTALLED = bin/mlir-clone $(MANUALS:%=share/man/%) $(BASH_COMPLETION) $(ZSH_COMPLETION)

$(BUILD)/completion.%: $(PROGRAM)
	$(EMULATOR) $(PROGRAM) --completion $* >$@

install: $(PROGRAM) $(BUILD)/completion.bash $(BUILD)/completion.zsh
	umask 022 && mkdir -p $(foreach folder,$(dir $(INSTALLED)),'$(ROOT)/$(folder)')
	install -m 755 $(PROGRAM) '$(ROOT)/bin/mlir-clone'
	for page in $(MANUALS); do \
		install -m 644 man/$${page#*/} '$(ROOT)/share/man/'$$page || exit; \
	done
	install -m 644 $(BUILD)/completion.bash '$(ROOT)/$(BASH_COMPLETION)'
	install -m 644 $(BUILD)/completion.zsh '$(ROOT)/$(ZSH_COMPLETION)'

uninstall:
	rm -f $(foreach file,$(INSTALLED),'$(ROOT)/$(file)')

dist:
	tar -czf mlir-clone-$(VERSION).tar.gz --transform 's,^,mlir-clone-$(VERSION)/,' \
		--sort=name --owner=0 --group=0 --numeric-owner \
		Makefile $(wildcard *.md) cli core man testdata .ci .clang-format .clang-tidy

clean:
	rm -rf $(BUILD) mlir-clone-$(VERSION).tar.gz

.PHONY: all cmocka $(TESTS:%=%.run) unit-test golden-test manual-test test update-golden sanitize \
	sanitize-threads $(MLIR_CHECKS) check-mlir fuzzers fuzz bench lint install uninstall dist clean
.DELETE_ON_ERROR:
-include $(wildcard $(BUILD)/embedded.d $(patsubst %.c,$(BUILD)/%.d,$(filter %.c,$(C_FILES))))
