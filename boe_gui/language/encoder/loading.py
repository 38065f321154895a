"""The pretrained encoder: fetched on first use, converted to ONNX once, and run on the CPU."""

import functools
import hashlib
import io
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Cancelled, InputError, Progress, silent
from boe_gui.corpus.labels import grouped
from boe_gui.corpus.wording import storable
from boe_gui.system.files import write_whole
from boe_gui.system.folders import cache_folder

from . import mpnet

REPOSITORY = "sentence-transformers/all-mpnet-base-v2"
# Keys the cached vectors: change it with anything that changes them.
IDENTITY = "all-mpnet-base-v2-layer7-int8"
FOLDER_VARIABLE = "BOE_ENCODER_DIR"
_REVISION = "e8c3b32edf5434bc2275fc9bab85f82640a19130"
_TOKENIZER, _WEIGHTS = "tokenizer.json", "model.safetensors"
_SHA256 = {
    _TOKENIZER: "b8be2c30ba5dd723a6d5ee26d013da103d5408d92ddcb23747622f9e48f1d842",
    _WEIGHTS: "78c0197b6159d92658e319bc1d72e4c73a9a03dd03815e70e555c5ef05615658",
}
_PIECES_A_BATCH = 256


class EncoderUnavailable(InputError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"The model plus needs the encoder {REPOSITORY}, but {cause}. Choose the model plus-words, "
            f"which needs no encoder, or set {FOLDER_VARIABLE} to a folder that holds the encoder's "
            f"{_WEIGHTS} and {_TOKENIZER}."
        )


class Encoder:
    def __init__(self, graph: Path, tokenizer: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(mpnet.LONGEST)
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # the window needs a core
        if (threads := os.environ.get("OMP_NUM_THREADS", "")).isdecimal():
            options.intra_op_num_threads = int(threads)
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])

    def encode(self, texts: Sequence[Sequence[str]]) -> Iterator[tuple[int, NDArray[np.float32]]]:
        """Each text's position and its words' vectors, in no set order.

        A word's vector is the mean of its pieces', and zero for one that has none.
        """
        printable = [[storable(word) for word in text] for text in texts]
        split = [self._tokenizer.encode(words, is_pretokenized=True) for words in printable]
        for length, alike in grouped({at: len(pieces) for at, pieces in enumerate(split)}).items():
            size = max(1, _PIECES_A_BATCH // length)
            for batch in (alike[start : start + size] for start in range(0, len(alike), size)):
                pieces = np.array([split[at].ids for at in batch], np.int64)
                for at, states in zip(batch, self._session.run(None, mpnet.inputs(pieces))[0], strict=True):
                    owner = np.array([-1 if word is None else word for word in split[at].word_ids])
                    owns = (np.arange(len(texts[at]))[:, None] == owner).astype(np.float32)
                    yield at, owns / np.maximum(owns.sum(axis=1, keepdims=True), 1) @ states


def load_encoder(progress: Progress = silent) -> Encoder:
    folder = cache_folder() / "encoders" / IDENTITY
    graph, tokenizer = folder / "model.onnx", folder / _TOKENIZER
    if not (graph.is_file() and tokenizer.is_file()):
        files = {name: _checked(_published(name, progress)) for name in _SHA256}
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise EncoderUnavailable(f"{folder} cannot be made ({error.strerror})") from error
        write_whole(tokenizer, files[_TOKENIZER].read_bytes())
        write_whole(graph, mpnet.to_onnx(files[_WEIGHTS], progress))
    progress("Loading the encoder", 0, 0)
    return _opened(graph, tokenizer)


@functools.lru_cache(maxsize=1)
def _opened(graph: Path, tokenizer: Path) -> Encoder:
    try:
        return Encoder(graph, tokenizer)
    except Exception as error:  # neither library's errors have a narrower base
        raise EncoderUnavailable(f"its copy in {graph.parent} is damaged; delete that folder") from error


def _published(name: str, progress: Progress) -> Path:
    if chosen := os.environ.get(FOLDER_VARIABLE):
        return Path(chosen).expanduser() / name

    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Reporting(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(
                total=options.get("total"), initial=options.get("initial", 0), file=io.StringIO()
            )

        def update(self, n: float = 1) -> None:
            self.n += n
            progress("Downloading the encoder (MB)", int(self.n / 1e6), int((self.total or 0) / 1e6))

        def update_transfer(self, *args: Any, **options: Any) -> None:
            """With these two methods, the hub's Xet transport reports on one bar instead of two."""

        set_transfer_postfix_str = update_transfer

    progress("Downloading the encoder (MB)", 0, 0)
    try:
        return Path(hf_hub_download(REPOSITORY, name, revision=_REVISION, tqdm_class=Reporting))
    except Cancelled:
        raise
    except Exception as error:  # the hub passes on the errors of whichever transport it used
        progress("Downloading the encoder (MB)", 0, 0)  # one of which may have wrapped a cancellation
        raise EncoderUnavailable(f"it could not be downloaded ({type(error).__name__})") from error


def _checked(path: Path) -> Path:
    """Other weights would load just as well, and quietly spoil every score."""
    try:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise EncoderUnavailable(f"{path} cannot be read ({error.strerror})") from error
    if digest != _SHA256[path.name]:
        raise EncoderUnavailable(f"{path} is not that encoder's file, or is damaged")
    return path
