# shellcheck shell=bash
# What scripts/play, scripts/test and .ci/run share: finding Rust, and installing system packages.
# Source it; it is not a command.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Debian's names. Ubuntu and Mint use the same ones.
TO_BUILD=(pkg-config g++ libasound2-dev libudev-dev libwayland-dev libxkbcommon-dev)
TO_OPEN_A_WINDOW=(libx11-xcb1 libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libvulkan1)

say() {
  printf '%s\n' "$*" >&2
}

# Installs those of the named packages that are missing, and says which they are first.
install_packages() {
  [[ $(uname) == Linux ]] || return 0
  if ! command -v apt-get >/dev/null; then
    say "There is no apt here, so nothing is installed. If the game does not build or open, install your system's counterparts of: $*"
    return 0
  fi
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "Installing system packages: ${missing[*]}"
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}"
      return 1
    fi
    as_root=(sudo)
  fi
  # One unreachable source makes the update fail, though the packages may be in another.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null </dev/null
}

# Makes this machine able to build and open the game, and installs any further packages named.
prepare() {
  PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
  if ! command -v cargo >/dev/null; then
    say "BJS Arena is built with Rust 1.95 or later, and there is no cargo here. Install Rust from https://rustup.rs, then run this again."
    return 1
  fi
  # A graphics card's own driver is left alone. Mesa's serve most cards, and can draw without one.
  local driver=(mesa-vulkan-drivers)
  if compgen -G '/usr/share/vulkan/icd.d/*.json' >/dev/null || compgen -G '/etc/vulkan/icd.d/*.json' >/dev/null; then
    driver=()
  fi
  install_packages "${TO_BUILD[@]}" "${TO_OPEN_A_WINDOW[@]}" ${driver[@]+"${driver[@]}"} "$@"
}

# Runs a cargo command on this checkout, from the caller's folder.
cargo_here() {
  cargo "$1" --locked --config "$ROOT/.cargo/config.toml" --manifest-path "$ROOT/Cargo.toml" "${@:2}"
}

PYTHON_TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/bjs-arena/python/bin

# Installs the Python package and the named tools, in an environment of their own.
install_python_tools() {
  python3 -m venv "${PYTHON_TOOLS%/bin}"
  "$PYTHON_TOOLS/pip" install --quiet "$ROOT/python" "$@"
}
