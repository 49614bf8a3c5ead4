# What the scripts and .ci/run share. Source it from bash.
# Messages go to standard error, which leaves standard output to the programs.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Debian 12's names. libqt6gui6 holds Qt's X11 and offscreen platform plugins.
packages=(g++ cmake ninja-build qt6-base-dev qt6-svg-dev libgl-dev libqcustomplot-dev libleveldb-dev libsnappy-dev
          zlib1g-dev libqt6gui6 qt6-qpa-plugins fonts-dejavu-core)
# The validators of what a package installs.
test_packages=(appstream desktop-file-utils groff-base)
# What scripts/package uses besides.
packaging_packages=(libfontconfig-dev libxcursor1 patchelf rpm)

# Installs those of the named packages that are missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt, so nothing is installed. Needed, by Debian's names: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing missing packages: ${missing[*]}" >&2
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq >&2 || echo "Going on with the package lists that are here." >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Builds the named targets, optimised, in build/.
build() (
    cd "$root"
    [[ -f build/build.ninja ]] || cmake --preset release --log-level=WARNING >&2
    cmake --build --preset release --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@" >&2
)
