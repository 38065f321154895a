"""Raw articles of 500 words to chains, with no sentence cached, beside the tagger's encoder alone."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import boe_gui
from boe_gui.corpus.prose import sentence_prose
from boe_gui.formats.reading.corpus import read_path
from boe_gui.language.detection.loading import shipped_encoder
from boe_gui.language.detection.words import word_of
from boe_gui.model.pipeline import resolve
from boe_gui.system.folders import cache_folder


def write_articles(data, folder, count):
    longest = sorted(read_path(data / "ecbplus").documents, key=lambda doc: -len(doc.tokens))[:count]
    for document in longest:
        text = " ".join(sentence_prose(document, number).text for number in list(document.sentences)[1:])
        Path(folder, f"{document.name}.txt").write_text(" ".join(text.split()[:500]))


def encoder_alone(folder):
    sentences = [tokens for doc in read_path(Path(folder)).documents for tokens in doc.sentences.values()]
    words, encoder = [[word_of(token.text) for token in tokens] for tokens in sentences], shipped_encoder()
    began, processor = time.perf_counter(), time.process_time()
    for _ in encoder.vectors(words):
        pass
    return f"{time.perf_counter() - began:.1f} s, {time.process_time() - processor:.1f} s of CPU"


def whole_run(folder, model):
    """In a new process. The downloaded encoder is in place, as after a first use."""
    with tempfile.TemporaryDirectory() as cache:
        for installed in filter(Path.is_dir, cache_folder().iterdir()):
            shutil.copytree(installed, Path(cache, installed.name))
        began = time.perf_counter()
        command = [sys.executable, "-m", "boe_gui.cli", "run", folder, "--model", model]
        with subprocess.Popen(command, env=os.environ | {"BOE_CACHE_DIR": cache}) as process:
            usage = os.wait4(process.pid, 0)[2]
        processor, peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
        return f"{time.perf_counter() - began:.1f} s, {processor:.1f} s of CPU, {peak:.0f} MB"


def rerun(folder):
    """After one action of the largest story is deleted."""
    first = boe_gui.resolve(boe_gui.read(folder), model="plus-small").resolution
    story = max(first.mention_links.values(), key=lambda links: len(links.templates)).templates
    documents = dict(first.context.documents)
    edited = documents[story[0].doc]
    documents[edited.name] = replace(
        edited, mentions=tuple(m for m in edited.mentions if m.id != story[0].key)
    )
    began = time.process_time()
    resolve(list(documents.values()), first.model, previous=first)
    return f"{time.process_time() - began:.2f} s of CPU, in a story of {len(story)} actions"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("models", nargs="*", default=["plus-small", "plus"])
    parser.add_argument("--articles", type=int, default=100)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as articles:
        write_articles(options.data, articles, options.articles)
        print("the encoder alone:", encoder_alone(articles), flush=True)
        for name in options.models:
            print(f"{name}:", whole_run(articles, name), flush=True)
        print("a rerun:", rerun(articles))
