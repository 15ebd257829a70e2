#!/bin/sh
# Installs, with apt or Homebrew, whichever of these is missing:
#   (no argument)  Tesseract with Korean, a Korean font and, if it can be had, a browser
#   servers        PostgreSQL, Redis and nginx, which tests start for themselves on loopback
#   venv PYTHON    that Python's venv module
set -eu
apt='' formulas='' casks=''
sudo=$([ "$(id -u)" = 0 ] || echo sudo)

has() { command -v "$1" >/dev/null 2>&1; }
want() { apt="$apt $1" formulas="$formulas${2:+ $2}" casks="$casks${3:+ $3}"; }

# shellcheck disable=SC2086 # The lists are split into words on purpose.
install_wanted() {
    [ -n "$apt" ] || return 0
    if has apt-get; then
        echo "Installing$apt" >&2
        $sudo apt-get update -qq &&
            $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $apt >/dev/null
    elif has brew; then
        { [ -z "$formulas" ] || brew install $formulas; } && { [ -z "$casks" ] || brew install --cask $casks; }
    else
        echo "Neither apt nor Homebrew is here. Install your system's versions of:$apt" >&2
        return 1
    fi
}

# Chrome needs no driver from here: the crawler fetches the one that matches it.
has_browser() {
    chrome='Applications/Google Chrome.app'
    has google-chrome || [ -d "/$chrome" ] || [ -d "${HOME:-}/$chrome" ] || has /snap/bin/chromium.chromedriver ||
        { has chromedriver && { has chromium || has chromium-browser; }; }
}

case ${1:-} in
venv)
    want "${2:-python3}-venv"
    install_wanted
    ;;
servers)
    has initdb || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || want postgresql postgresql
    has redis-server || want redis-server redis
    has nginx || has /usr/sbin/nginx || want nginx nginx
    install_wanted
    # Debian starts a new nginx on port 80 of every interface.
    case $apt in *nginx*) $sudo systemctl disable --now nginx >/dev/null 2>&1 || true ;; esac
    ;;
*)
    tesseract --list-langs 2>/dev/null | grep -qx kor ||
        want 'tesseract-ocr tesseract-ocr-kor' 'tesseract tesseract-lang'
    find /usr/share/fonts /Library/Fonts "${HOME:-}/Library/Fonts" -iname 'NanumGothic*' 2>/dev/null | grep -q . ||
        want 'fonts-nanum fontconfig' '' font-nanum-gothic
    install_wanted

    apt='' formulas='' casks=''
    has_browser || want 'chromium chromium-driver' '' google-chrome
    install_wanted || echo 'No browser was installed. Everything works but the crawl routes that need one.' >&2
    ;;
esac
