"""A long random walk over the window. Usage: bench_walk.py [STEPS] [SEED]"""

import gc
import sys
import threading
from pathlib import Path

from windowing import SCRATCH, new_window

from tests.ui.driving import settle
from tests.ui.walking import Walk

steps, seed = (int(sys.argv[at]) if sys.argv[at:] else default for at, default in ((1, 10_000), (2, 0)))
errors = []
sys.excepthook = lambda *error: (errors.append(error), sys.__excepthook__(*error))


def open_window(path):
    gc.unfreeze()  # a user's restart is a new process, which keeps nothing of the last window
    gc.collect()
    window = new_window()
    window.session.open(path)
    settle(window)
    return window


walk = Walk(open_window, SCRATCH / "walk.boe", seed)
for done in range(1, steps + 1):
    walk.step()
    if done % max(1, steps // 10) == 0:
        megabytes = int(Path("/proc/self/statm").read_text().split()[1]) / 256
        print(f"{done:,} steps: {megabytes:.0f} MB, {len(errors)} exceptions", flush=True)
walk.restart()
walk.window.close()
left = [thread.name for thread in threading.enumerate() if thread.name.startswith("boe ")]
print(f"{walk.edits:,} edits kept, {len(left)} threads left")
sys.exit(bool(errors or left))
