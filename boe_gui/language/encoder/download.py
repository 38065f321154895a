"""Downloads a file from the Hugging Face hub in a child process, so that it can always be cancelled.

The hub's default transport, Xet, runs in native threads that no exception stops.
"""

import io
import json
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

_POLL_SECONDS = 0.1


class HubFile(NamedTuple):
    repository: str
    revision: str
    name: str


class DownloadFailed(Exception):
    pass


def local_copy(file: HubFile) -> Path | None:
    """The copy in the hub's cache, if there is one. No request is made."""
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(file.repository, file.name, revision=file.revision)
    return Path(found) if isinstance(found, str) else None


def download(file: HubFile, report: Callable[[int, int], object]) -> Path:
    """Replaces any cached copy. `report` gets the bytes done and in all, and cancels by raising."""
    state: dict[str, Any] = {"done": 0, "total": 0}
    lines: queue.SimpleQueue[str] = queue.SimpleQueue()
    command = [sys.executable, "-P", __file__, *file]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as child:

        def listen() -> None:
            for line in child.stdout or ():
                lines.put(line)

        listener = threading.Thread(target=listen, name="boe download")
        listener.start()
        try:
            while listener.is_alive() or not lines.empty():
                listener.join(_POLL_SECONDS)
                while not lines.empty():
                    state |= json.loads(lines.get())
                report(state["done"], state["total"])
        finally:
            child.kill()
            child.wait()
            listener.join()
            if state["done"] and "path" not in state:
                for partial in Path(state["blobs"]).glob("*.incomplete"):
                    partial.unlink(missing_ok=True)
    if "path" not in state:
        raise DownloadFailed(state.get("error", "the download stopped"))
    return Path(state["path"])


def _download_as_child(file: HubFile) -> None:
    """Writes its state to standard output, one JSON object a line."""
    from huggingface_hub import constants, hf_hub_download
    from tqdm import tqdm

    output, sys.stdout = sys.stdout, sys.stderr

    def say(**state: object) -> None:
        try:
            output.write(json.dumps(state) + "\n")
            output.flush()
        except OSError:  # the parent was killed
            os._exit(1)

    class Reporting(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(
                total=options.get("total"), initial=options.get("initial", 0), file=io.StringIO()
            )

        def update(self, n: float = 1) -> None:
            self.n += n
            say(done=int(self.n), total=int(self.total or 0))

        def update_transfer(self, *args: Any, **options: Any) -> None:
            """With these two methods, Xet reports on one bar instead of two."""

        set_transfer_postfix_str = update_transfer

    say(blobs=str(Path(constants.HF_HUB_CACHE, "--".join(["models", *file.repository.split("/")]), "blobs")))
    try:
        path = hf_hub_download(
            file.repository, file.name, revision=file.revision, force_download=True, tqdm_class=Reporting
        )
    except Exception as error:  # the hub passes on the errors of whichever transport it used
        say(error=type(error.__cause__ or error).__name__)
    else:
        say(path=path)


if __name__ == "__main__":
    _download_as_child(HubFile(*sys.argv[1:]))
