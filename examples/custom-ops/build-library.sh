#!/bin/sh
# Usage: build-library.sh DIR. Makes DIR/libmyops.so, and keeps what need not be made again.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
cd "$1"

compile() { "${CXX:-g++}" -std=c++11 -O2 -fPIC -isystem mxnet/include "$@"; }

if ! cmp -s "$here/requirements.txt" fetched.txt; then
  rm -rf wheel mxnet
  # With the target spelled out, this machine's Python does not affect the choice of wheel.
  "${PIP:-pip}" install --quiet --disable-pip-version-check --target wheel --no-compile --no-deps \
    --only-binary=:all: --python-version=38 --platform=manylinux2014_x86_64 \
    --require-hashes -r "$here/requirements.txt"
  mkdir mxnet
  mv wheel/mxnet/include wheel/mxnet/src mxnet
  rm -rf wheel
  compile -O0 -w -c mxnet/src/lib_api.cc
  cp "$here/requirements.txt" fetched.txt
fi

compile -Wall -shared -o libmyops.so "$here"/src/main/cpp/*.cc lib_api.o
