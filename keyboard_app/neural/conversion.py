"""Writes a Llama network's safetensors file as an ONNX graph with 8-bit weights, where the processor suits them."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper
from safetensors import safe_open

from keyboard_app.neural import store
from keyboard_app.neural.catalog import SOURCE_TOKENIZER, SOURCE_WEIGHTS, Shape
from keyboard_app.neural.network import open_session

Floats = NDArray[np.float32]

# So many weights share a scale.
_BLOCK = 64
# MatMulNBits then rounds its input to 8 bits too, and multiplies whole numbers.
_INT8_ARITHMETIC = 4
# Windows maps files at multiples of this.
_ALIGNMENT = 1 << 16
_RUNTIME = "com.microsoft"


def convert(source: Path, target: Path, shape: Shape, progress: Callable[[float], None]) -> None:
    shutil.copyfile(source / SOURCE_TOKENIZER, target / store.TOKENIZER)
    # Importing onnx has taught NumPy the bfloat16 type, which the tensors have.
    with safe_open(source / SOURCE_WEIGHTS, "numpy") as tensors, open(target / store.WEIGHTS, "wb") as weights:

        def tensor(name: str) -> Floats:
            return tensors.get_tensor(f"model.{name}.weight").astype(np.float32)

        graph = _Graph(shape, tensor, weights, quantised=has_8_bit_kernel())
        hidden = "embedded"
        for layer in range(shape.layers):
            progress(layer / (shape.layers + 1))
            hidden = graph.feed_forward(graph.attention(hidden, layer), layer)
        embeddings = graph.tensor("embed_tokens")
        graph.output_layer(hidden, embeddings)
    (target / store.EMBEDDINGS).write_bytes(embeddings.astype("<f2").data)
    (target / store.GRAPH).write_bytes(graph.serialized())


def quantise(matrix: Floats) -> tuple[NDArray[np.uint8], Floats]:
    """Each block of each row as bytes around 128, and the scale of each."""
    blocks = matrix.reshape(len(matrix), -1, _BLOCK)
    scales = np.maximum(np.abs(blocks).max(axis=2) / 127, np.finfo(np.float32).tiny)
    return (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8), scales


def has_8_bit_kernel() -> bool:
    """Without one, as before AVX2, the runtime turns every weight back into a float for each word.

    It does not say which it has. But only the kernel rounds its input, and so loses a tiny number beside a large one.
    """
    given = np.full((1, _BLOCK), 1e-4, np.float32)
    given[0, 0] = 1
    matrix = np.ones_like(given)
    matrix[0, 0] = 0
    levels, scales = quantise(matrix)
    constants = [numpy_helper.from_array(levels, "levels"), numpy_helper.from_array(scales, "scales")]
    node = helper.make_node("MatMulNBits", ["given", "levels", "scales"], ["sum"], **_product_attributes(matrix))
    model = _serialized([node], [_floats("given", [1, _BLOCK])], [_floats("sum", [1, 1])], constants)
    [total] = open_session(model).run(None, {"given": given})
    return bool(total.item() < given[0, 1:].sum() / 2)


class _Graph:
    """Embedded tokens and a key-value cache in, the logits after the last token out."""

    def __init__(self, shape: Shape, tensor: Callable[[str], Floats], weights: BinaryIO, quantised: bool) -> None:
        self.tensor = tensor
        self._shape, self._weights, self._quantised = shape, weights, quantised
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs = [
            _floats("embedded", [1, "tokens", shape.width]),
            helper.make_tensor_value_info("last_position", TensorProto.INT32, [1]),
            helper.make_tensor_value_info("length", TensorProto.INT32, []),
        ]
        self._outputs: list[ValueInfoProto] = []
        speeds = shape.rope_theta ** (-np.arange(0, shape.head_width, 2) / shape.head_width)
        angles = np.outer(np.arange(store.POSITIONS), speeds)
        self._rotation = [self._constant(wave(angles).astype(np.float32)) for wave in (np.cos, np.sin)]

    def attention(self, hidden: str, layer: int) -> str:
        shape, name = self._shape, f"layers.{layer}"
        normal = self._normalise(hidden, self.tensor(f"{name}.input_layernorm"))
        packed = self._multiply(normal, np.vstack([self.tensor(f"{name}.self_attn.{part}_proj") for part in "qkv"]))
        past, present = ([f"{age}_{kind}_{layer}" for kind in ("keys", "values")] for age in ("past", "present"))
        cache = [1, shape.key_heads, store.POSITIONS, shape.head_width]
        self._inputs += [_floats(part, cache) for part in past]
        self._outputs += [_floats(part, cache) for part in present]
        attended = self._node(
            "GroupQueryAttention",
            [packed, "", "", *past, "last_position", "length", *self._rotation],
            more_outputs=present,
            domain=_RUNTIME,
            num_heads=shape.heads,
            kv_num_heads=shape.key_heads,
            do_rotary=1,
        )
        return self._node("Add", [hidden, self._multiply(attended, self.tensor(f"{name}.self_attn.o_proj"))])

    def feed_forward(self, hidden: str, layer: int) -> str:
        name = f"layers.{layer}"
        # The norm's scale makes a few inputs so large that 8 bits would lose the rest, so the weights take it instead.
        scale = self.tensor(f"{name}.post_attention_layernorm")
        normal = self._normalise(hidden, np.ones_like(scale))
        gate, up = (self._multiply(normal, self.tensor(f"{name}.mlp.{part}_proj") * scale) for part in ("gate", "up"))
        # With this factor QuickGelu is SiLU.
        gated = self._node("Mul", [self._node("QuickGelu", [gate], domain=_RUNTIME, alpha=1.0), up])
        return self._node("Add", [hidden, self._multiply(gated, self.tensor(f"{name}.mlp.down_proj"))])

    def output_layer(self, hidden: str, embeddings: Floats) -> None:
        last = self._node("Gather", [hidden, self._constant(np.array([-1], np.int64))], axis=1)
        logits = self._multiply(self._normalise(last, self.tensor("norm")), embeddings)
        self._nodes.append(helper.make_node("Identity", [logits], ["logits"]))
        self._outputs.insert(0, _floats("logits", [1, 1, len(embeddings)]))

    def serialized(self) -> bytes:
        return _serialized(self._nodes, self._inputs, self._outputs, self._constants)

    def _normalise(self, hidden: str, scale: Floats) -> str:
        inputs = [hidden, self._constant(scale)]
        return self._node("SimplifiedLayerNormalization", inputs, axis=-1, epsilon=self._shape.epsilon)

    def _multiply(self, hidden: str, matrix: Floats) -> str:
        if not self._quantised:
            return self._node("MatMul", [hidden, self._external(matrix.T)])
        levels, scales = quantise(matrix)
        inputs = [hidden, self._external(levels), self._external(scales)]
        return self._node("MatMulNBits", inputs, **_product_attributes(matrix))

    def _node(self, kind: str, inputs: list[str], more_outputs: list[str] | None = None, **attributes: Any) -> str:
        output = f"value_{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [output, *(more_outputs or [])], **attributes))
        return output

    def _constant(self, array: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(array, f"constant_{len(self._constants)}"))
        return self._constants[-1].name

    def _external(self, array: NDArray[Any]) -> str:
        """Outside the graph's file, a weight is in memory only once while the runtime loads it."""
        self._weights.write(bytes(-self._weights.tell() % _ALIGNMENT))
        name = self._constant(array)
        tensor = self._constants[-1]
        for key, value in (("location", store.WEIGHTS), ("offset", self._weights.tell()), ("length", array.nbytes)):
            tensor.external_data.add(key=key, value=str(value))
        self._weights.write(tensor.raw_data)
        tensor.ClearField("raw_data")
        tensor.data_location = TensorProto.EXTERNAL
        return name


def _product_attributes(matrix: Floats) -> dict[str, Any]:
    rows, columns = matrix.shape
    return {
        "domain": _RUNTIME,
        "N": rows,
        "K": columns,
        "bits": 8,
        "block_size": _BLOCK,
        "accuracy_level": _INT8_ARITHMETIC,
    }


def _serialized(
    nodes: list[NodeProto], inputs: list[ValueInfoProto], outputs: list[ValueInfoProto], constants: list[TensorProto]
) -> bytes:
    graph = helper.make_graph(nodes, "llama", inputs, outputs, constants)
    operators = [helper.make_opsetid("", 21), helper.make_opsetid(_RUNTIME, 1)]
    return helper.make_model(graph, opset_imports=operators, ir_version=10).SerializeToString()


def _floats(name: str, dimensions: list[Any]) -> ValueInfoProto:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, dimensions)
