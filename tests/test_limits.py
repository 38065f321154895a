"""Past each limit, `boe` refuses clearly, with its memory and its processor time capped."""

import os
import subprocess
import sys
import zipfile

import pytest

from boe_gui.corpus import InputError
from boe_gui.formats.source import limits
from boe_gui.model import limits as run_limits
from boe_gui.model.catalog import load_model
from boe_gui.model.pipeline import resolve

CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from boe_gui.cli import main
main()
"""
TOKEN = '<token t_id="1" sentence="0">{}</token>'


def written(file, text):
    file.write_text(text)
    return file


def huge_file(folder):
    with (folder / "huge.txt").open("wb") as file:
        file.truncate(2 * limits.FILE_BYTES)
    return folder / "huge.txt"


def deep_xml(folder):
    return written(folder / "deep.xml", f"<Document>{TOKEN}{'<a>' * 100_000}{'</a>' * 100_000}</Document>")


def multiplying_entities(folder):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    doctype = f'<!DOCTYPE Document [<!ENTITY e0 "ha">{entities}]>'
    return written(folder / "laughs.xml", f"{doctype}<Document>{TOKEN.format('&e10;')}</Document>")


def swelling_zip(folder):
    with zipfile.ZipFile(folder / "swelling.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(limits.SOURCE_BYTES // (16 * limits.MEGABYTE) + 1):
            archive.writestr(f"{number}.txt", b"a" * 16 * limits.MEGABYTE)
    return folder / "swelling.zip"


def many_tokens(folder):
    return written(folder / "long.txt", "a " * (limits.DOCUMENT_TOKENS + 1))


def actions(folder, count, in_a_sentence):
    rows = (f"1\t1_0\tlong\t{n // in_a_sentence}\t{n + 1}\tfire\tTrue\t({n})\n" for n in range(count))
    return written(folder / "long.conll", f"#begin document (long)\n{''.join(rows)}#end document\n")


def crowded_sentence(folder):
    return actions(folder, 50_000, 50_000)


def crowded_cluster(folder):
    return actions(folder, run_limits.CLUSTER_ACTIONS + 1, 10)


@pytest.mark.skipif(sys.platform != "linux", reason="need Linux")  # for RLIMIT_AS
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (huge_file, "larger than 256 MB"),
        (deep_xml, "depth"),
        (multiplying_entities, "amplification"),
        (swelling_zip, "more than 1024 MB"),
        (many_tokens, "more than 200,000 tokens"),
        (crowded_sentence, "sentence 0 holds 50,000 mentions"),
        (crowded_cluster, "holds 100,001 actions"),
    ],
)
def test_the_refusal_names_the_cause(tmp_path, make, cause):
    one_thread = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}  # each would reserve memory of its own
    command = [sys.executable, "-c", CAPPED, "run", make(tmp_path)]
    run = subprocess.run(command, capture_output=True, text=True, env=one_thread)
    assert (run.returncode, run.stdout) == (1, "")
    assert cause in run.stderr
    assert "unexpected" not in run.stderr


def test_a_cluster_is_refused_although_each_of_its_documents_is_within_the_limit(sample, monkeypatch):
    monkeypatch.setattr(run_limits, "CLUSTER_ACTIONS", max(len(each.actions) for each in sample.documents))
    with pytest.raises(InputError, match="A document cluster holds"):
        resolve(sample.documents, load_model("paper"))
