#!/usr/bin/env bash
# Installs the build in $1 under a temporary prefix, and uses what arrives there.
set -euo pipefail
prefix=$(mktemp -d)
trap 'rm -r "$prefix"' EXIT
cmake --install "$1" --prefix "$prefix" >/dev/null
cd "$prefix"

bin/quotalab-cli simulate share/quotalab/examples/1-*.json --format json | grep quotalab-result >/dev/null

for page in share/man/man1/*; do
    warnings=$(groff -man -ww -z "$page" 2>&1)
    [[ -z $warnings ]] || { echo "$warnings"; exit 1; }
done
grep -qF 'quotalab\-cli sweep' share/man/man1/quotalab-cli.1

# Compares the completions of a command line with the expected ones.
completes() {
    read -ra COMP_WORDS <<<"$1"
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    "_${COMP_WORDS[0]/-/_}"
    [[ ${COMPREPLY[*]} == "$2" ]] || { echo "\"$1\" completes to \"${COMPREPLY[*]}\"."; exit 1; }
}
for script in share/bash-completion/completions/*; do
    source "$script"
done
completes 'quotalab-cli sim' simulate
completes 'quotalab-cli simulate pool.json --acc' --accountant
completes 'quotalab-cli sweep --format j' json

if [[ -e bin/quotalab ]]; then
    desktop-file-validate share/applications/quotalab.desktop
    appstreamcli validate --no-net share/metainfo/*
    test -s share/icons/hicolor/scalable/apps/quotalab.svg
    options=$(QT_QPA_PLATFORM=offscreen bin/quotalab --help | grep -oE -- '--[a-z-]+' | grep -v help-all)
    for option in $options; do
        completes "quotalab $option" "$option"
        grep -qF -- "${option//-/\\-}" share/man/man1/quotalab.1 || { echo "The man page lacks $option."; exit 1; }
    done
fi
