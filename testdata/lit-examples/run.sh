#!/bin/sh
# Runs the lit example. It needs Debian's llvm-22-tools and mlir-22-tools, or LIT, FILECHECK and
# MLIR_OPT set to others.
#
#   run.sh PROGRAM
set -eu
program=$(realpath -e "${1:?usage: run.sh PROGRAM}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
PYTHONDONTWRITEBYTECODE=1 "${LIT:-/usr/lib/llvm-22/bin/lit}" --verbose \
    --param "scratch=$scratch" \
    --param "mlir-clone=$program" \
    --param "mlir-opt=${MLIR_OPT:-mlir-opt-22}" \
    --param "FileCheck=${FILECHECK:-FileCheck-22}" \
    "$(dirname "$0")"
