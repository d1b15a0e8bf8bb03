# The checks that follow `make test`, as targets of one make, so that no core waits. Each build
# serves several of them. Those that end in a long run of tests come first.
all: built sanitize threads aarch64 musl

built:
	$(MAKE) check-mlir lint

sanitize:
	$(MAKE) sanitize

# This is also the strict build of clang.
threads:
	$(MAKE) sanitize-threads CC=clang

aarch64:
	+.ci/aarch64

# Debian has no cmocka for musl. The flags give every golden case the paths and the `char` of other
# processors.
musl:
	+sh testdata/check-install.sh CC=musl-gcc CFLAGS='-Og -Werror -U__SSE2__ -funsigned-char'

.PHONY: all built sanitize threads aarch64 musl
