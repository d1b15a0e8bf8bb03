#!/bin/sh
# Installs from the tarball of `make dist`, removes the source, tests what is installed, and
# uninstalls. The arguments are variables for that build.
#
#   check-install.sh [VARIABLE=VALUE]...
set -eu
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
where="PREFIX=/opt/tools DESTDIR=$scratch/root"
root=$scratch/root/opt/tools

make dist
mv mlir-clone-*.tar.gz "$scratch"
tar -C "$scratch" -xzf "$scratch"/mlir-clone-*.tar.gz
make -C "$scratch"/mlir-clone-*/ install $where "$@"
mv "$scratch"/mlir-clone-*/testdata "$scratch"
rm -r "$scratch"/mlir-clone-*

sh "$scratch/testdata/run-golden.sh" "$root/bin/mlir-clone"
sh testdata/check-completion.sh "$root/share"
[ "$(find "$scratch/root" -type f | wc -l)" -eq $(($(ls man | wc -l) + 3)) ]
make uninstall $where
[ -z "$(find "$scratch/root" -type f)" ]
echo "install: passed"
