#!/bin/sh
# Makes .venv and installs the locked packages and this project into it.
set -eu
python=${PYTHON:-python3}

if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    echo "Ipsomun needs Python 3.11 or newer. Name one: make demo PYTHON=python3.12" >&2
    exit 1
fi
# Debian and Ubuntu ship the venv module apart from Python.
"$python" -c 'import ensurepip' 2>/dev/null || sh scripts/install-programs.sh venv
[ -x .venv/bin/pip ] || "$python" -m venv .venv

.venv/bin/pip install --quiet --disable-pip-version-check --constraint requirements.txt uv
# uv is ten times quicker, but only pip knows a mirror or proxy that pip.conf names.
.venv/bin/uv pip install --quiet --system-certs --compile-bytecode --python .venv/bin/python \
    --requirements requirements.txt --editable . ||
    .venv/bin/pip install --quiet --requirement requirements.txt --editable .
