"""A long random walk over the window. Usage: bench_walk.py [STEPS] [SEED] [--x]

With --x the gestures are real X input, sent by xdotool. They go to whatever is on the display, so give it one
of its own: xvfb-run -a -s "-screen 0 1440x900x24" sh -c "openbox & python bench_walk.py 2000 1 --x"
"""

import gc
import sys
import threading
from pathlib import Path

from windowing import SCRATCH, new_window

from tests.ui.driving import settle
from tests.ui.hands import QtHands, XHands
from tests.ui.walking import Walk, local_downloads

numbers = [int(word) for word in sys.argv[1:] if word != "--x"]
steps, seed = (*numbers, *(10_000, 0)[len(numbers) :])
errors = []
sys.excepthook = lambda *error: (errors.append(error), sys.__excepthook__(*error))


def open_window(path):
    gc.unfreeze()  # a user's restart is a new process, which keeps nothing of the last window
    gc.collect()
    window = new_window()
    window.session.open(path)
    settle(window)
    return window


with local_downloads(SCRATCH):
    walk = Walk(open_window, SCRATCH / "walk.boe", seed, XHands() if "--x" in sys.argv else QtHands())
    for done in range(1, steps + 1):
        walk.step()
        if done % max(1, steps // 10) == 0:
            megabytes = int(Path("/proc/self/statm").read_text().split()[1]) / 256
            print(f"{done:,} steps: {megabytes:.0f} MB, {len(errors)} exceptions", flush=True)
    walk.finish()
    walk.window.close()
print(dict(walk.taken))
left = [thread.name for thread in threading.enumerate() if thread.name.startswith("boe ")]
print(f"{walk.edits:,} edits kept, {len(left)} threads left")
sys.exit(bool(errors or left))
