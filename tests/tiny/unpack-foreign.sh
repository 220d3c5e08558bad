#!/bin/sh
# unpack-foreign.sh ARCHITECTURE FOLDER PACKAGE...
# Unpacks Debian's packages for another architecture, and what they need, into a folder (given by
# its full path). apt keeps its state there too, so this machine's own packages are not touched.
set -eu
architecture=$1 root=$2
shift 2

state=$root/apt
rm -rf "$root"
mkdir -p "$state/lists/partial" "$state/archives/partial"
touch "$state/status"
apt() {
    apt-get -qq -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" \
        -o Dir::State="$state" -o Dir::State::status="$state/status" -o Dir::Cache="$state" \
        -o APT::Sandbox::User="$(id -un)" -o Debug::NoLocking=true "$@"
}
echo "Unpacking for $architecture: $*" >&2
apt update
apt install --download-only --no-install-recommends "$@"

# The C library must be the cross compiler's own.
rm -f "$state"/archives/libc6*.deb
for package in "$state"/archives/*.deb; do
    dpkg-deb -x "$package" "$root"
done
rm -rf "$state"
