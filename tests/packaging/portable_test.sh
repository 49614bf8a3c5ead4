#!/usr/bin/env bash
# Uses what scripts/package left in the build folder $1, each package alone in a root folder, and never as root.
# The window's picture stays in $1/portable-window.png. Exits with 77 if this user may not enter a root folder.
set -euo pipefail
build=$(realpath "$1")
pool=$(realpath "$(dirname "$0")/../data/pool")
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
cd "$scratch"
umask 022

# Root becomes nobody. Another user needs a namespace for the right to change the root folder.
enter=("$(command -v unshare)")
if ((EUID == 0)); then
    enter+=(--setuid 65534 --setgid 65534)
    as_root=()
else
    enter+=(--user)
    as_root=(unshare --map-root-user)
fi
if ! "${enter[@]}" --root / true; then
    echo "SKIPPED: the archives and the RPM are NOT TESTED, because this user may not enter a root folder." >&2
    exit 77
fi

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Makes the folder $1, with the sample pool in it, for anyone to write in.
add_site() {
    install -d -m 777 "$1"
    install -m 644 "$pool"/{50-groups.conf,status.long,q.long,history.long,userprio.long} "$1"
}

# Unpacks the archive of the program $1 into the root folder $2, at an awkward path, with a symlink to it in /bin.
place='opt/our tools: é'
unpack() {
    mkdir -p "$2/$place" "$2/bin"
    tar --extract --file "$build"/packages/"$1"-[0-9]*.tar.gz --strip-components 1 --directory "$2/$place"
    ln -s "../$place/bin/$1" "$2/bin/link"
    add_site "$2/site"
}

# Does the main job with the command line that the arguments start, and prints all that it says.
main_job() {
    "$@" import 50-groups.conf status.long q.long history.long userprio.long -o pool.json
    "$@" check pool.json
    "$@" simulate pool.json --accountant accountant --format json
    "$@" promises pool.json -o promises.json
    # The sample pool breaks one of its promises.
    "$@" verify pool.json --promises promises.json && fail "verify found no broken promise."
    (($? == 3))
    "$@" export pool.json -o exported.conf
    "$@" report pool.json --promises promises.json -o report.html
} 2>&1

# Compares the main job of the program $2 in the root folder $1 with that of the ordinary build.
check_main_job() {
    main_job env -i "${enter[@]}" --root "$1" --wd /site "$2" >"$1/site/said"
    diff --recursive --exclude accountant ordinary "$1/site" || fail "The results in $1 differ."
}

add_site ordinary
(cd ordinary && main_job env -i "$build/quotalab-cli" >said)

echo "The command line's archive does the main job in an empty root folder."
unpack quotalab-cli cli
check_main_job cli /bin/link

echo "The RPM installs into an empty root folder, does the main job there, and is removed."
rpm=("${as_root[@]}" rpm --root "$scratch/rpm" --dbpath /var/lib/rpm)
mkdir rpm
"${rpm[@]}" --install "$build"/packages/*.rpm
"${rpm[@]}" --verify quotalab-cli --nouser --nogroup
add_site rpm/site
check_main_job rpm /usr/bin/quotalab-cli
# Anything more might be beyond the RPM 4.16 of Enterprise Linux 9, or shadow a library of the host.
diff <("${rpm[@]}" --query --requires quotalab-cli | cut -d ' ' -f 1) - <<'END'
rpmlib(CompressedFileNames)
rpmlib(FileDigests)
rpmlib(PayloadFilesHavePrefix)
END
"${rpm[@]}" --query --provides quotalab-cli | grep -v '^quotalab-cli' && fail "The RPM offers its libraries."
"${rpm[@]}" --erase quotalab-cli
[[ -z $(find rpm/usr -type f) ]] || fail "Removing the RPM leaves files."

echo "The launcher leaves the environment as it is."
cp "$(command -v env)" "cli/$place/lib/quotalab/quotalab-cli"
[[ $(env -i ONLY=this cli/bin/link) == ONLY=this ]] || fail "The launcher changes the environment."

echo "The window's archive has the licence of each file that it bundles."
unpack quotalab window
find "window/$place/share/licenses" -name copyright -size +0 -printf '%h\n' | sed 's|.*/||' |
    xargs dpkg-query --listfiles >licensed
while read -r file; do
    grep -qF "/$file" licensed || fail "$file has no licence."
done < <(find "window/$place/lib" -type f ! -name '*quotalab*' ! -name fonts.conf -printf '%f\n')

echo "The window opens and simulates in an empty root folder."
mkfifo display
Xvfb -displayfd 3 -screen 0 1366x768x24 -nolisten tcp -noreset 3>display 2>/dev/null &
read -r number <display
export DISPLAY=:$number
window=(env -i DISPLAY="$DISPLAY" HOME=/site XDG_RUNTIME_DIR=/site/run "${enter[@]}" --root window --wd /site /bin/link)
"${window[@]}" -platform offscreen --version | grep -q Quotalab || fail "The offscreen plugin does not load."
"${window[@]}" --example 2>window.log &
# Only a plot of the result covers so many pixels with the palette's second colour.
shows_result() {
    import -window root "$build/portable-window.png"
    (($(convert "$build/portable-window.png" -depth 8 -format %c histogram:info: |
        awk '/#E69F00/ { pixels = $1 + 0 } END { print pixels + 0 }') > 10000))
}
SECONDS=0
until shows_result; do
    kill -0 $! && ((SECONDS < 300)) || fail "The window shows no result. It said: $(<window.log)"
    sleep 1
done
[[ ! -s window.log ]] || fail "The window complains: $(<window.log)"
