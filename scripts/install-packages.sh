#!/bin/sh
# Makes .venv and installs the locked packages and this project into it.
set -eu

is_supported() { "$1" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))' 2>/dev/null; }
fail() { echo "$1" >&2 && exit 1; }

pick_python() {
    [ -z "${PYTHON:-}" ] && set -- python3 python3.13 python3.12 python3.11 || set -- "$PYTHON"
    for python in "$@"; do
        is_supported "$python" && return
    done
    fail "Ipsomun needs Python 3.11, 3.12 or 3.13, and found none as: $*. Install one, or name it: make demo PYTHON=/path/to/python3.12"
}

[ "$(uname -sm)" != 'Darwin x86_64' ] || fail 'TensorFlow has no package for an Intel Mac. Use Docker Compose there: see docs/operations.md.'

if ! { [ -x .venv/bin/pip ] && is_supported .venv/bin/python; }; then
    pick_python
    # Debian and Ubuntu ship the venv module apart from Python.
    "$python" -c 'import ensurepip' 2>/dev/null || sh scripts/install-programs.sh venv "$(basename "$python")"
    "$python" -m venv --clear .venv
fi

.venv/bin/pip install --quiet --disable-pip-version-check --constraint requirements.txt uv
# uv is ten times quicker, but only pip knows a mirror or proxy that pip.conf names.
.venv/bin/uv pip install --quiet --system-certs --compile-bytecode --python .venv/bin/python \
    --requirements requirements.txt --editable . ||
    .venv/bin/pip install --quiet --requirement requirements.txt --editable .
