#!/bin/sh
# Installs, with apt or Homebrew, whichever of these is missing:
#   (no argument)  Tesseract with Korean, Chromium with its driver, a Korean font
#   servers        PostgreSQL and Redis, which tests start for themselves on loopback
#   venv           Python's venv module
set -eu
apt='' formulas='' casks=''

has() { command -v "$1" >/dev/null 2>&1; }
want() { apt="$apt $1" formulas="$formulas${2:+ $2}" casks="$casks${3:+ $3}"; }

case ${1:-} in
venv) want python3-venv ;;
servers)
    has initdb || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || want postgresql postgresql
    has redis-server || want redis-server redis
    ;;
*)
    tesseract --list-langs 2>/dev/null | grep -qx kor ||
        want 'tesseract-ocr tesseract-ocr-kor' 'tesseract tesseract-lang'
    has chromium || has chromium-browser || has google-chrome || [ -d '/Applications/Google Chrome.app' ] ||
        want chromium '' google-chrome
    has chromedriver || want chromium-driver '' chromedriver
    find /usr/share/fonts /Library/Fonts "${HOME:-}/Library/Fonts" -iname 'NanumGothic*' 2>/dev/null | grep -q . ||
        want 'fonts-nanum fontconfig' '' font-nanum-gothic
    ;;
esac

[ -n "$apt" ] || exit 0
# shellcheck disable=SC2086 # The lists are split into words on purpose.
if has apt-get; then
    echo "Installing$apt" >&2
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $apt >/dev/null
elif has brew; then
    [ -z "$formulas" ] || brew install $formulas
    [ -z "$casks" ] || brew install --cask $casks
else
    echo "Neither apt nor Homebrew is here. Install your system's versions of:$apt" >&2
    exit 1
fi
