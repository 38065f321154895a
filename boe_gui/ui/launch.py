"""`boe-gui [SOURCE]`"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

_X11_PACKAGES = "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0 libegl1"
_ADVICE = f"On Debian or Ubuntu, run: sudo apt install {_X11_PACKAGES}"
_TRIAL = "from PySide6.QtGui import QGuiApplication; QGuiApplication([])"


def main() -> None:
    parser = argparse.ArgumentParser(prog="boe-gui", description="Opens the Bag of Events window.")
    parser.add_argument(
        "source", nargs="?", type=Path, help="a folder, zip, file or project; default: the sample"
    )
    source = parser.parse_args().source
    trial = _start_trial()
    try:
        from .shell.application import run
    except ImportError as error:
        sys.exit(f"Qt cannot be loaded ({error}). {_ADVICE}")
    if trial:
        _check_trial(trial)
    sys.exit(run(source))


def _start_trial() -> "subprocess.Popen[str] | None":
    """Qt aborts the process when it cannot reach a display, so another process tries first."""
    if not sys.platform.startswith("linux"):
        return None
    if not any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")):
        sys.exit(
            "There is no display to open the window on. Run it on a desktop or over `ssh -X`, or use `boe`."
        )
    no_core_file = "import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0)); "
    command = [sys.executable, "-P", "-c", no_core_file + _TRIAL]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, errors="replace")


def _check_trial(trial: "subprocess.Popen[str]") -> None:
    complaint = trial.communicate()[1]
    if trial.returncode == 0:
        return
    if "could not connect to display" in complaint:
        sys.exit(
            f"The display “{os.environ.get('DISPLAY', '')}” does not answer. Check DISPLAY, or use `boe`."
        )
    if "Could not find the Qt platform plugin" in complaint and (name := os.environ.get("QT_QPA_PLATFORM")):
        sys.exit(f"Qt has no platform “{name}”. Unset QT_QPA_PLATFORM and try again.")
    sys.exit(f"Qt cannot open a window, most likely for want of its X11 libraries. {_ADVICE}")
