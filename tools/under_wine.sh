#!/usr/bin/env bash
# Runs Windows' Python under Wine, on a display of its own.
#
#   tools/under_wine.sh                        doctor, and then demo --play
#   tools/under_wine.sh -m pytest tests/game   Windows' Python with these arguments
#   tools/under_wine.sh --bare -m site         the same, with no packages but those on PYTHONPATH
#
# The first run fetches about 2 GB into build/wine, or into FREECELL_ASSISTANT_WINE if that is set.
# It needs micromamba, uv, and Debian's wine, wine64, gcc-mingw-w64-x86-64-win32, xvfb and openbox.
set -euo pipefail
project=$(realpath "$(dirname "$0")/..")
cache=$(realpath -m "${FREECELL_ASSISTANT_WINE:-$project/build/wine}")
packages=$cache/packages
python_version=3.11
PATH=$PATH:$project/build/uv/bin

need() {
    command -v "$1" >/dev/null || { echo "$1 is missing; install $2." >&2 && exit 1; }
}

start_display() {
    mkfifo "$run/display"
    Xvfb -displayfd 3 -screen 0 1600x1000x24 -nolisten tcp -noreset 3>"$run/display" &>/dev/null &
    started+=($!)
    read -r number <"$run/display"
    export DISPLAY=:$number
    openbox --sm-disable &>/dev/null &
    started+=($!)
}

install_python() {
    [[ -e $cache/python/python.exe ]] && return
    need micromamba "it from conda-forge"
    echo "Fetching Windows' Python." >&2
    # The packages are kept, since an installer's build takes their licences from them.
    CONDA_PKGS_DIRS=$cache/conda micromamba create --quiet --yes --prefix "$cache/python" \
        --platform win-64 --override-channels --channel conda-forge "python=$python_version" >&2
}

install_packages() {
    cmp --silent "$project/uv.lock" "$cache/installed.lock" && return
    need uv "it with pip"
    echo "Fetching the packages for Windows." >&2
    uv export --quiet --project "$project" --frozen --no-hashes --no-emit-project \
        >"$run/locked.txt"
    uv pip install --quiet --target "$packages" --constraints "$run/locked.txt" \
        --python-platform windows --python-version $python_version \
        --editable "$project" hypothesis pytest pytest-xdist jeepney python-xlib
    cp "$project/uv.lock" "$cache/installed.lock"
}

# Wine 8 is given two parts of Windows that it lacks. One is Microsoft's C library: NumPy crashes
# on Wine's own.
install_windows() {
    cmp --silent "$project/tools/wine/colours.c" "$cache/windows/ready" && return
    need x86_64-w64-mingw32-gcc "Debian's gcc-mingw-w64-x86-64-win32"
    echo "Setting up Wine." >&2
    local system=$cache/windows/drive_c/windows/system32
    local classes='HKLM\Software\Microsoft\WindowsRuntime\ActivatableClassId'
    (
        export WINEPREFIX=$cache/windows
        wineboot --init
        wine winecfg -v win10
        wine reg add "$classes\Windows.UI.ViewManagement.UISettings" /f /v DllPath /d colours.dll
        wineserver --wait
    ) &>/dev/null
    cp --remove-destination "$cache/python/ucrtbase.dll" "$system"
    x86_64-w64-mingw32-gcc -shared -o "$system/colours.dll" "$project/tools/wine/colours.c"
    cp "$project/tools/wine/colours.c" "$cache/windows/ready"
}

# Programs of one prefix share one desktop, so each run has its own, with the same drive C.
lend_windows() {
    mkdir "$WINEPREFIX"
    cp -a "$cache"/windows/{*.reg,.update-timestamp,dosdevices} "$WINEPREFIX"
    ln -s "$cache/windows/drive_c" "$WINEPREFIX"
}

# It cannot start with a file for a stream, so it is given pipes.
windows_python() {
    { wine "$cache/python/python.exe" "$@" 2>&1 >&3 3>&- | cat >&2; } 3>&1 | cat
}

clean_up() {
    wineserver --kill 2>/dev/null || true
    kill "${started[@]}" 2>/dev/null || true
    wait
    rm -rf "$run"
}

need wine "Debian's wine and wine64"
need Xvfb "Debian's xvfb"
need openbox "Debian's openbox"

run=$(mktemp -d) started=()
export WINEPREFIX=$run/windows WINEDEBUG=${WINEDEBUG:--all}
trap clean_up EXIT
unset WAYLAND_DISPLAY XDG_SESSION_TYPE
# All but the first would open dialogs.
export WINEDLLOVERRIDES='ucrtbase=n,b;mscoree,mshtml,winedbg.exe,winemenubuilder.exe='
export WINEPATH="Z:$cache/python/Library/bin"
export FREECELL_ASSISTANT_HOME="Z:$run/home" FREECELL_ASSISTANT_TEST_DESKTOP=1

start_display
mkdir -p "$cache"
{
    flock 9
    install_python
    install_windows
    if [[ ${1-} == --bare ]]; then
        shift
    else
        install_packages
        export PYTHONPATH="Z:$project;Z:$packages"
    fi
} 9>"$cache/lock"
lend_windows

if (($#)); then
    windows_python "$@"
else
    windows_python -m assistant doctor
    windows_python -m assistant demo --play
fi
