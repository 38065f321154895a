"""Writes a fine-tuned network as eight-bit ONNX. Only training imports this module."""

import json
import warnings
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from tokenizers import Tokenizer

from boe_gui.language.detection.encoder import NETWORK_FILE, TOKENIZER_FILE, TRAITS_KEY
from boe_gui.language.detection.pieces import pieces_of
from boe_gui.language.detection.words import word_of
from boe_gui.system.files import write_whole

from .network import Network


def write_encoder(network: Network, trait_ids: Mapping[str, int], tokenizer: Tokenizer, folder: Path) -> None:
    sample = pieces_of([word_of(word) for word in ("It", "rained", "today")], tokenizer, trait_ids)
    with TemporaryDirectory() as scratch, warnings.catch_warnings():
        # This exporter calls itself deprecated, but it writes no source paths into the file.
        warnings.simplefilter("ignore")
        exact, small = Path(scratch, "exact.onnx"), Path(scratch, "small.onnx")
        torch.onnx.export(
            network,
            (torch.from_numpy(sample.ids)[None], torch.from_numpy(sample.traits)[None]),
            exact,
            input_names=["ids", "traits"],
            output_names=["vectors"],
            dynamic_axes={name: {1: "pieces"} for name in ("ids", "traits", "vectors")},
            opset_version=17,
            dynamo=False,
        )
        # With the full range, sums overflow on processors that lack VNNI.
        quantize_dynamic(exact, small, ["MatMul", "LSTM"], per_channel=True, reduce_range=True)
        model = onnx.load(small)
    model.graph.output[0].type.tensor_type.shape.dim[-1].dim_value = len(network.head)
    onnx.helper.set_model_props(model, {TRAITS_KEY: json.dumps(trait_ids)})
    write_whole(folder / NETWORK_FILE, model.SerializeToString())
    write_whole(folder / TOKENIZER_FILE, tokenizer.to_str())
