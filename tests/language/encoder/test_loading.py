import pytest

from boe_gui.corpus import Cancelled
from boe_gui.language.encoder import loading
from boe_gui.language.encoder.loading import (
    DownloadNeeded,
    EncoderUnavailable,
    load_encoder,
    without_downloads,
)
from tests.language.encoder.hub import FILES, standing_in

CONVERTED = FILES["model.safetensors"][:80]


@pytest.fixture
def hub(monkeypatch, tmp_path):
    monkeypatch.setattr(loading, "_opened", lambda folder: (folder / "model.onnx").read_bytes())
    with standing_in(monkeypatch, tmp_path) as server:
        yield server


def test_it_is_downloaded_once_and_a_damaged_copy_is_rebuilt(hub, tmp_path):
    with without_downloads(), pytest.raises(DownloadNeeded):
        load_encoder()
    assert hub.requests == []
    assert load_encoder() == CONVERTED

    hub.requests.clear()
    for name in ("model.onnx", "tokenizer.json", "model.onnx.sha256"):
        (damaged := tmp_path / "converted" / name).write_bytes(b"\xff damaged")
        with without_downloads():
            assert load_encoder() == CONVERTED
        assert b"damaged" not in damaged.read_bytes()
    assert hub.requests == []

    (tmp_path / "converted" / "model.onnx").unlink()
    next(tmp_path.rglob("model.safetensors")).write_bytes(b"damaged")
    assert load_encoder() == CONVERTED


def test_cancel_stops_a_download_that_has_fallen_silent_and_leaves_nothing(hub, tmp_path):
    hub.stalls = True

    def cancel_midway(stage, done, total):
        if 0 < done < total:
            raise Cancelled

    with pytest.raises(Cancelled):
        load_encoder(cancel_midway)
    assert [path for path in tmp_path.rglob("*") if path.is_file() and path.stat().st_size > 10**6] == []


@pytest.mark.parametrize(
    ("served", "cause"), [(None, "could not be downloaded"), (b"[]", "not that encoder's file")]
)
def test_a_hub_that_refuses_or_sends_another_file_is_reported(hub, served, cause):
    hub.files["tokenizer.json"] = served
    with pytest.raises(EncoderUnavailable, match=f"{cause}.*plus-"):
        load_encoder()


def test_a_chosen_folder_needs_no_hub_and_a_wrong_one_is_named(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("BOE_ENCODER_DIR", str(tmp_path))
    with pytest.raises(EncoderUnavailable, match=r"tokenizer\.json cannot be read"):
        load_encoder()
    (tmp_path / "tokenizer.json").write_text("[1]")
    with pytest.raises(EncoderUnavailable, match=r"tokenizer\.json is not that encoder's file"):
        load_encoder()
    for name, content in FILES.items():
        (tmp_path / name).write_bytes(content)
    assert load_encoder() == CONVERTED
    assert hub.requests == []
