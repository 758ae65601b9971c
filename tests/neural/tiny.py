"""A tiny random Llama model with a byte-level tokenizer, and a plain NumPy version of its arithmetic."""

import hashlib
import json
import string

import numpy as np
from onnx import TensorProto, helper
from safetensors.numpy import load_file, save_file

from keyboard_app.neural.catalog import SOURCE_TOKENIZER, SOURCE_WEIGHTS, Pretrained, Shape, SourceFile

SHAPE = Shape(layers=2, width=128, heads=4, key_heads=2)
INNER = 192
BFLOAT16 = helper.tensor_dtype_to_np_dtype(TensorProto.BFLOAT16)


def write_model(folder, seed=0):
    tokens = write_tokenizer(folder / SOURCE_TOKENIZER)
    random, width, keys = np.random.default_rng(seed), SHAPE.width, SHAPE.key_heads * SHAPE.head_width
    sizes = {"embed_tokens": (tokens, width), "norm": (width,)}
    for layer in range(SHAPE.layers):
        parts = {
            "input_layernorm": (width,),
            "post_attention_layernorm": (width,),
            "self_attn.q_proj": (width, width),
            "self_attn.k_proj": (keys, width),
            "self_attn.v_proj": (keys, width),
            "self_attn.o_proj": (width, width),
            "mlp.gate_proj": (INNER, width),
            "mlp.up_proj": (INNER, width),
            "mlp.down_proj": (width, INNER),
        }
        sizes |= {f"layers.{layer}.{name}": size for name, size in parts.items()}
    tensors = {
        f"model.{name}.weight": random.normal(0, 0.1, size) if len(size) == 2 else random.uniform(0.5, 1.5, size)
        for name, size in sizes.items()
    }
    save_file({name: tensor.astype(BFLOAT16) for name, tensor in tensors.items()}, folder / SOURCE_WEIGHTS)


def write_tokenizer(path):
    """Every byte, and a space joined to each letter."""
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    merges = [["Ġ", letter] for letter in string.ascii_letters]
    tokens = [*map(chr, printable), *map(chr, range(256, 512 - len(printable))), *map("".join, merges)]
    byte_level = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True, "use_regex": True}
    model = {"type": "BPE", "vocab": {token: number for number, token in enumerate(tokens)}, "merges": merges}
    path.write_text(json.dumps({"version": "1.0", "added_tokens": [], "pre_tokenizer": byte_level, "model": model}))
    return len(tokens)


def describe(folder, address=""):
    contents = {name: (folder / name).read_bytes() for name in (SOURCE_TOKENIZER, SOURCE_WEIGHTS)}
    files = (SourceFile(name, len(data), hashlib.sha256(data).hexdigest()) for name, data in contents.items())
    return Pretrained("Tiny", address, tuple(files), SHAPE)


def plain_logits(folder, tokens):
    tensors = {name[6:-7]: tensor.astype(float) for name, tensor in load_file(folder / SOURCE_WEIGHTS).items()}
    half = SHAPE.head_width // 2
    turns = np.exp(1j * np.outer(range(len(tokens)), SHAPE.rope_theta ** (-np.arange(half) / half)))

    def normal(values, name):
        return values / np.sqrt((values**2).mean(-1, keepdims=True) + SHAPE.epsilon) * tensors[name]

    def heads(values):
        split = values.reshape(len(tokens), -1, SHAPE.head_width).swapaxes(0, 1)
        return split.repeat(SHAPE.heads // len(split), axis=0)

    def turned(values):
        return (values[..., :half] + 1j * values[..., half:]) * turns

    hidden = tensors["embed_tokens"][tokens]
    for layer in (f"layers.{number}" for number in range(SHAPE.layers)):
        given = normal(hidden, f"{layer}.input_layernorm")
        queries, keys, values = (heads(given @ tensors[f"{layer}.self_attn.{part}_proj"].T) for part in "qkv")
        attention = np.tril(np.exp((turned(queries) @ turned(keys).conj().mT).real / SHAPE.head_width**0.5))
        attended = (attention / attention.sum(-1, keepdims=True) @ values).swapaxes(0, 1).reshape(hidden.shape)
        hidden = hidden + attended @ tensors[f"{layer}.self_attn.o_proj"].T
        given = normal(hidden, f"{layer}.post_attention_layernorm")
        gate, up = (given @ tensors[f"{layer}.mlp.{part}_proj"].T for part in ("gate", "up"))
        hidden = hidden + (gate / (1 + np.exp(-gate)) * up) @ tensors[f"{layer}.mlp.down_proj"].T
    return normal(hidden[-1], "norm") @ tensors["embed_tokens"].T
