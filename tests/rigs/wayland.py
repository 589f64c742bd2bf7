"""A private GNOME session with no screen: mutter, PipeWire and the portals, on their own bus."""

import os
import tempfile
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from jeepney import DBusAddress, new_method_call
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from tests.rigs.programs import PATIENCE_SECONDS, require, running, wait_until

SOCKET = "wayland-rig"
X11_SOCKETS = Path("/tmp/.X11-unix")
# With no folder of services, nothing starts but what the rig starts.
BUS = """<busconfig><type>session</type><listen>{address}</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
</policy></busconfig>"""
# The font sets the size of the portal's dialog, so it must not depend on which are installed.
SETTINGS = """[org/gnome/mutter]
experimental-features=['scale-monitor-framebuffer']
[org/gnome/desktop/interface]
font-name='DejaVu Sans 11'
"""


@dataclass(frozen=True)
class Session:
    env: dict
    bus: object
    home: Path
    size: tuple[int, int]  # of all the monitors, in the compositor's units
    monitors: int

    def start(self, *command, env=None, **settings):
        return running(*command, env=self.env | (env or {}), **settings)

    def call(self, service, path, interface, method, signature=None, *arguments):
        message = new_method_call(
            DBusAddress(path, service, interface), method, signature, arguments
        )
        return unwrap_msg(self.bus.send_and_get_reply(message, timeout=PATIENCE_SECONDS))

    def has(self, service):
        return unwrap_msg(self.bus.send_and_get_reply(message_bus.NameHasOwner(service)))[0]


@contextmanager
def wayland_session(monitors=((1280, 900, 1),), portals=True):
    """Each monitor is its width and height in pixels, and its scale. They stand in a row."""
    with ExitStack() as stack:
        folder = tempfile.TemporaryDirectory(prefix="wayland-", ignore_cleanup_errors=True)
        home = Path(stack.enter_context(folder))
        env, log = _environment(home), stack.enter_context((home / "log").open("w"))

        @stack.push
        def show_the_log(failure, *_):
            if failure:
                print((home / "log").read_text())

        def serve(program, package, *options):
            command = require(program, package), *options
            stack.enter_context(running(*command, env=env, stdout=log, stderr=log))

        (home / "bus.conf").write_text(BUS.format(address=env["DBUS_SESSION_BUS_ADDRESS"]))
        serve("dbus-daemon", "dbus", "--config-file", home / "bus.conf")
        wait_until((home / "bus").exists, "the bus")
        bus = stack.enter_context(closing(open_dbus_connection(env["DBUS_SESSION_BUS_ADDRESS"])))
        across = sum(round(width / scale) for width, _, scale in monitors)
        down = max(round(height / scale) for _, height, scale in monitors)
        session = Session(env, bus, home, (across, down), len(monitors))

        serve("pipewire", "pipewire")
        wait_until((home / "pipewire-0").exists, "PipeWire")
        serve("wireplumber", "wireplumber")
        require("Xwayland", "xwayland")
        if not X11_SOCKETS.exists():  # mutter would not start
            X11_SOCKETS.mkdir()
            X11_SOCKETS.chmod(0o1777)
        sizes = [f"--virtual-monitor={width}x{height}" for width, height, _ in monitors]
        serve(
            "mutter",
            "mutter",
            "--headless",
            "--wayland",
            "--sm-disable",
            f"--wayland-display={SOCKET}",
            *sizes,
        )
        wait_until(lambda: session.has("org.gnome.Mutter.RemoteDesktop"), "mutter")
        env |= {"WAYLAND_DISPLAY": SOCKET} | wait_until(lambda: _xwayland(home), "XWayland")
        _arrange(session, monitors)

        for program, package, service in _PORTALS if portals else ():
            serve(f"/usr/libexec/{program}", package)
            wait_until(lambda service=service: session.has(f"org.freedesktop.{service}"), program)
        yield session


_PORTALS = (
    ("xdg-permission-store", "xdg-desktop-portal", "impl.portal.PermissionStore"),
    ("xdg-desktop-portal-gnome", "xdg-desktop-portal-gnome", "impl.portal.desktop.gnome"),
    ("xdg-desktop-portal", "xdg-desktop-portal", "portal.Desktop"),
)


def _environment(home):
    settings = home / "glib-2.0" / "settings" / "keyfile"
    settings.parent.mkdir(parents=True)
    settings.write_text(SETTINGS)
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("QT_", "PIPEWIRE_"))}
    folders = ("HOME", *(f"XDG_{n}_HOME" for n in ("CONFIG", "DATA", "STATE")), "XDG_RUNTIME_DIR")
    return (
        inherited
        | dict.fromkeys(folders, str(home))
        | {
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={home}/bus",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={home}/bus",  # never the machine's own
            "XDG_CURRENT_DESKTOP": "GNOME",
            "XDG_SESSION_TYPE": "wayland",
            "GSETTINGS_BACKEND": "keyfile",
            "GSK_RENDERER": "cairo",
            "GTK_A11Y": "none",
            "NO_AT_BRIDGE": "1",
            "LC_ALL": "C.UTF-8",
        }
    )


def _xwayland(home):
    """Mutter names the display in its log."""
    _, found, rest = (home / "log").read_text().partition("Using public X11 display ")
    cookie = next(home.glob(".mutter-Xwaylandauth.*"), None)
    return found and cookie and {"DISPLAY": rest.partition(",")[0], "XAUTHORITY": str(cookie)}


def _arrange(session, monitors):
    name = "org.gnome.Mutter.DisplayConfig"
    config = name, "/org/gnome/Mutter/DisplayConfig", name
    serial, found, *_ = session.call(*config, "GetCurrentState")
    row, left = [], 0
    for (width, _, scale), ((connector, *_), modes, _) in zip(monitors, sorted(found), strict=True):
        row.append((left, 0, float(scale), 0, not left, [(connector, modes[0][0], {})]))
        left += round(width / scale)
    session.call(*config, "ApplyMonitorsConfig", "uua(iiduba(ssa{sv}))a{sv}", serial, 1, row, {})
