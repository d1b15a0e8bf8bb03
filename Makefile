VERSION = 0.1.0

CFLAGS ?= -O2
PREFIX ?= /usr/local
BUILD ?= build

STANDARD = -std=c11 -D_GNU_SOURCE -DVERSION='"$(VERSION)"' -I.
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wmissing-prototypes \
	-Wstrict-prototypes -Wwrite-strings -Wvla
COMPILE = $(CC) $(STANDARD) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP

CORE_SOURCES = $(filter-out core/tests/%,$(wildcard core/*/*.c))
CLI_SOURCES = $(filter-out cli/main.c,$(wildcard cli/*.c))
DEFINITIONS = $(sort $(wildcard core/dialect/definitions/*.ops))
CORE_OBJECTS = $(CORE_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded.o
OBJECTS = $(CORE_OBJECTS) $(CLI_SOURCES:%.c=$(BUILD)/%.o)

all: $(BUILD)/mlir-clone

$(BUILD)/mlir-clone: $(BUILD)/cli/main.o $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(BUILD)/embedded.c: core/dialect/embed.sh $(DEFINITIONS) core/dialect/definitions
	@mkdir -p $(@D)
	sh core/dialect/embed.sh $(DEFINITIONS) >$@

$(BUILD)/embedded.o: $(BUILD)/embedded.c
	$(COMPILE) -c -o $@ $<

clean:
	rm -rf $(BUILD)

.PHONY: all clean
.DELETE_ON_ERROR:
-include $(wildcard $(BUILD)/*.d $(BUILD)/*/*.d $(BUILD)/*/*/*.d)
