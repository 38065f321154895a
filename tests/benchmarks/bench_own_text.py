"""100 articles of 500 words, from raw text to chains, cold. Usage: bench_own_text.py DATA_FOLDER"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from boe_gui.corpus.prose import sentence_prose
from boe_gui.formats.reading.corpus import read_path

longest = sorted(read_path(Path(sys.argv[1]) / "ecbplus").documents, key=lambda doc: -len(doc.tokens))[:100]
with tempfile.TemporaryDirectory() as articles:
    for document in longest:
        text = " ".join(sentence_prose(document, number).text for number in list(document.sentences)[1:])
        Path(articles, f"{document.name}.txt").write_text(" ".join(text.split()[:500]))
    for model in sys.argv[2:] or ["paper", "plus"]:
        with tempfile.TemporaryDirectory() as cache:
            start = time.perf_counter()
            command = [sys.executable, "-m", "boe_gui.cli", "run", articles, "--model", model]
            with subprocess.Popen(command, env=os.environ | {"BOE_CACHE_DIR": cache}) as process:
                usage = os.wait4(process.pid, 0)[2]
            print(
                f"{model}: {time.perf_counter() - start:.1f} s, {usage.ru_maxrss / 1024:.0f} MB", flush=True
            )
