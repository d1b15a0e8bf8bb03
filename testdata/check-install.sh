#!/bin/sh
# Installs from the tarball of `make dist`, removes the source, runs the program, and uninstalls.
set -eu
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
where="PREFIX=/opt/tools DESTDIR=$scratch/root"
program=$scratch/root/opt/tools/bin/mlir-clone

make dist
mv mlir-clone-*.tar.gz "$scratch"
tar -C "$scratch" -xzf "$scratch"/mlir-clone-*.tar.gz
make -C "$scratch"/mlir-clone-*/ install $where
rm -r "$scratch"/mlir-clone-*

echo '%0 = arith.constant 1 : i32' | (cd / && "$program" --cat --generic) |
    grep -qxF '%0 = "arith.constant"() <{value = 1 : i32}> : () -> i32'
libraries=$(objdump -p "$program" | awk '$1 == "NEEDED" { print $2 }')
[ "$libraries" = libc.so.6 ]
[ "$(find "$scratch/root" -type f | wc -l)" -eq $(($(ls man | wc -l) + 3)) ]
make uninstall $where
[ -z "$(find "$scratch/root" -type f)" ]
echo "install: passed"
