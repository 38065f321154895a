"""Time and peak memory of `boe run` as the collection grows. Usage: bench_scale.py DATA_FOLDER [MODEL…]

Each case runs twice in a process of its own; the second run has warm caches.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from collections_made import distinct_stories, one_story


def measure(source, model):
    start = time.perf_counter()
    command = [sys.executable, "-m", "boe_gui.cli", "run", source, "--model", model, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        printed = json.loads(process.stdout.read())
        usage = os.wait4(process.pid, 0)[2]
    return time.perf_counter() - start, usage.ru_maxrss / 1024, printed


ecb = Path(sys.argv[1]) / "ecbplus"
with tempfile.TemporaryDirectory() as tenfold, tempfile.TemporaryDirectory() as story:
    cases = {
        "ECB+": ecb,
        "ECB+ ten times": distinct_stories(ecb, Path(tenfold), 10),
        "one story": one_story(ecb, Path(story), 1000),
    }
    for model in sys.argv[2:] or ["paper", "plus"]:
        for name, source in cases.items():
            first = measure(source, model)[0]
            seconds, megabytes, printed = measure(source, model)
            sizes = f"{printed['documents']:,} documents, {printed['actions']:,} actions"
            print(
                f"{model}, {name} ({sizes}): {seconds:.1f} s, {megabytes:.0f} MB; first run {first:.1f} s",
                flush=True,
            )
