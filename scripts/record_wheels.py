"""Reads a pylock.toml and prints each package's wheels, so that their test needs no network."""

import re
import sys
import tomllib

OURS = re.compile(r"-any$|macosx.*(arm64|universal2)|manylinux.*(x86_64|aarch64)")

print("# Written by `make lock`: each locked package, and the tags of its wheels.")
for package in tomllib.load(sys.stdin.buffer)["packages"]:
    names = (wheel.get("name") or wheel.get("url") or wheel["path"] for wheel in package.get("wheels", ()))
    tags = {"-".join(name.removesuffix(".whl").split("-")[-3:]) for name in names}
    print(f"{package['name']}=={package['version']}", *sorted(filter(OURS.search, tags)))
