"""Time and peak memory of `boe run` as the collection grows. Usage: bench_scale.py DATA_FOLDER [MODEL…]

Each case runs twice in a process of its own: first with no lemma or vector cached, then with all of them.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from collections_made import distinct_stories, one_story, other_words


def measure(*arguments):
    start = time.perf_counter()
    command = [sys.executable, "-m", "boe_gui.cli", "run", *arguments, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        printed = json.loads(process.stdout.read())
        usage = os.wait4(process.pid, 0)[2]
    return f"{time.perf_counter() - start:.1f} s, {usage.ru_maxrss / 1024:.0f} MB", printed


ecb = Path(sys.argv[1]) / "ecbplus"
with tempfile.TemporaryDirectory() as scratch:
    cache, letters, words, story = (Path(tempfile.mkdtemp(dir=scratch)) for _ in range(4))
    os.environ["BOE_CACHE_DIR"] = str(cache)
    cases = {
        "ECB+": ecb,
        "ten times, other words": distinct_stories(ecb, words, 10, other_words),
        "ten times, other letters": distinct_stories(ecb, letters, 10),
        "one story": one_story(ecb, story, 1000),
    }
    for model in sys.argv[2:] or ["paper", "plus"]:
        measure("--model", model)  # sets up the encoder
        for name, source in cases.items():
            for database in cache.glob("*.sqlite"):
                database.unlink()
            (first, _), (second, printed) = (measure(source, "--model", model) for _ in range(2))
            sizes = f"{printed['documents']:,} documents, {printed['actions']:,} actions"
            print(f"{model}, {name} ({sizes}): first {first}; again {second}", flush=True)
