"""MPNet's published weights as an ONNX graph with 8-bit matrices, built without PyTorch.

The usual dynamic quantization takes one scale for a whole batch, so a sentence's vectors would depend on
its neighbours. Here every token has a scale of its own.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Progress

WIDTH = 768
LONGEST = 256  # word pieces in one input
LAYERS = 7  # of 12: the rest turn to the sentence as a whole, and tell actions apart no better
_HEADS = 12
_FIRST_POSITION = 2  # positions count on from the padding id
_WEIGHT_LEVELS = 63  # with all 127, AVX2's 16-bit sums would saturate


class _Graph:
    def __init__(self, weights: Any) -> None:
        self.weight = weights.get_tensor
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """Adds a node. An input is another node's name, or an array."""
        from onnx import helper

        names = [item if isinstance(item, str) else self._constant(item) for item in inputs]
        name = f"node{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [name], **attributes))
        return name

    def _constant(self, value: Any) -> str:
        from onnx import numpy_helper

        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def norm(self, x: str, name: str) -> str:
        scale, shift = (self.weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.op("LayerNormalization", x, scale, shift, epsilon=1e-5)

    def quantized(self, x: str) -> tuple[str, str]:
        peak = self.op("ReduceMax", self.op("Abs", x), axes=[-1])
        scale = self.op("Div", self.op("Max", peak, np.float32(1e-6)), np.float32(127))
        return self.op("QuantizeLinear", self.op("Div", x, scale), np.float32(1), np.uint8(128)), scale

    def dense(self, quantized: tuple[str, str], name: str) -> str:
        levels, scale = quantized
        matrix = self.weight(f"{name}.weight")
        step = np.abs(matrix).max(axis=1) / _WEIGHT_LEVELS
        rounded = np.rint(matrix / step[:, None]).astype(np.int8).T
        product = self.op("Cast", self.op("MatMulInteger", levels, rounded, np.uint8(128)), to=1)
        return self.op(
            "Add", self.op("Mul", self.op("Mul", product, scale), step), self.weight(f"{name}.bias")
        )

    def layer(self, x: str, position_bias: str, name: str) -> str:
        levels = self.quantized(x)

        def heads(part: str, order: list[int]) -> str:
            projected = self.dense(levels, f"{name}.attention.attn.{part}")
            return self.op("Transpose", self.op("Reshape", projected, [0, 0, _HEADS, -1]), perm=order)

        scores = self.op("MatMul", heads("q", [0, 2, 1, 3]), heads("k", [0, 2, 3, 1]))
        scores = self.op("Add", self.op("Mul", scores, np.float32((WIDTH / _HEADS) ** -0.5)), position_bias)
        mixed = self.op("MatMul", self.op("Softmax", scores), heads("v", [0, 2, 1, 3]))
        mixed = self.op("Reshape", self.op("Transpose", mixed, perm=[0, 2, 1, 3]), [0, 0, -1])
        attended = self.dense(self.quantized(mixed), f"{name}.attention.attn.o")
        x = self.norm(self.op("Add", attended, x), f"{name}.attention")
        wide = self.dense(self.quantized(x), f"{name}.intermediate.dense")
        wide = self.op("Gelu", wide, domain="com.microsoft")
        return self.norm(
            self.op("Add", self.dense(self.quantized(wide), f"{name}.output.dense"), x), f"{name}.output"
        )


def inputs(pieces: NDArray[np.int64]) -> dict[str, NDArray[np.int64]]:
    """For a batch of inputs of one length, so that no padding is needed."""
    places = np.arange(pieces.shape[1], dtype=np.int64)
    behind = places[:, None] - places
    far = np.minimum(8 + np.floor(2 * np.log2(np.maximum(abs(behind), 8) / 8)), 15)
    buckets = np.where(abs(behind) < 8, abs(behind), far) + 16 * (behind < 0)
    return {"pieces": pieces, "positions": places + _FIRST_POSITION, "buckets": buckets.astype(np.int64)}


def to_onnx(weights_file: Path, progress: Progress) -> bytes:
    """A graph from `inputs` to a vector for each piece."""
    from onnx import TensorProto, helper
    from safetensors import safe_open

    with safe_open(weights_file, "numpy") as weights:
        graph = _Graph(weights)
        table = graph.weight("embeddings.word_embeddings.weight").astype(np.float16)
        words = graph.op("Cast", graph.op("Gather", table, "pieces"), to=TensorProto.FLOAT)
        places = graph.op("Gather", graph.weight("embeddings.position_embeddings.weight"), "positions")
        x = graph.norm(graph.op("Add", words, places), "embeddings")
        bias = graph.op("Gather", graph.weight("encoder.relative_attention_bias.weight").T, "buckets", axis=1)
        for number in range(LAYERS):
            progress("Preparing the encoder", number, LAYERS)
            x = graph.layer(x, bias, f"encoder.layer.{number}")

    shapes = {"pieces": ["batch", "length"], "positions": ["length"], "buckets": ["length", "length"]}
    body = helper.make_graph(
        graph.nodes,
        "mpnet",
        [helper.make_tensor_value_info(name, TensorProto.INT64, shape) for name, shape in shapes.items()],
        [helper.make_tensor_value_info(x, TensorProto.FLOAT, None)],
        graph.constants,
    )
    versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    return bytes(helper.make_model(body, opset_imports=versions, ir_version=8).SerializeToString())
