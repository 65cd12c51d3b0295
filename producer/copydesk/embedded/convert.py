"""Convert a SmolLM2-style model from safetensors to GGUF, with its matrices in 8 bits.

conda-forge's llama.cpp comes without the project's own converter, which would need PyTorch.
"""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import gguf
import numpy as np
from gguf.utility import LocalTensor, SafetensorsLocal
from numpy.typing import NDArray
from pydantic import BaseModel, PositiveInt, ValidationError

Q8_0 = gguf.GGMLQuantizationType.Q8_0
F32 = gguf.GGMLQuantizationType.F32
# By the name that safetensors gives them. numpy has no bfloat16, so gguf does the decoding.
SOURCE_TYPES = {"BF16": gguf.GGMLQuantizationType.BF16, "F16": gguf.GGMLQuantizationType.F16, "F32": F32}
# A whole embedding matrix in 32 bits would not fit in a small server's memory.
ROWS_AT_ONCE = 1024


class Unsupported(Exception):
    """The model differs from SmolLM2 in a way that would make the converted file write nonsense."""


class Shape(BaseModel):
    """What we read from config.json. Each Literal is a feature that has no conversion here."""

    model_type: Literal["llama"]
    hidden_act: Literal["silu"] = "silu"
    attention_bias: Literal[False] = False
    mlp_bias: Literal[False] = False
    rope_scaling: None = None
    rope_theta: float
    rms_norm_eps: float
    vocab_size: PositiveInt
    hidden_size: PositiveInt
    intermediate_size: PositiveInt
    num_hidden_layers: PositiveInt
    num_attention_heads: PositiveInt
    num_key_value_heads: PositiveInt
    max_position_embeddings: PositiveInt
    head_dim: PositiveInt | None = None

    @property
    def head_size(self) -> int:
        return self.head_dim or self.hidden_size // self.num_attention_heads


@dataclass(frozen=True)
class Tokenizer:
    tokens: list[str]
    kinds: list[gguf.TokenType]
    # The merges, the chat template and the ids of the tokens that open and close a turn.
    extras: gguf.SpecialVocab


def read_shape(source: Path) -> Shape:
    try:
        return Shape.model_validate_json((source / "config.json").read_bytes())
    except ValidationError as error:
        first = error.errors()[0]
        if not first["loc"]:
            raise Unsupported("its config.json is not a JSON object") from error
        found = "missing" if first["type"] == "missing" else repr(first["input"])
        raise Unsupported(f"its architecture is not SmolLM2's ({first['loc'][0]} is {found})") from error


def read_tokenizer(source: Path, shape: Shape) -> Tokenizer:
    described = json.loads((source / "tokenizer.json").read_bytes())
    # llama.cpp does not read how text is split into words: it has each family's rule built in, by name.
    steps = (described.get("pre_tokenizer") or {}).get("pretokenizers", [])
    if described["model"].get("type") != "BPE" or [step["type"] for step in steps] != ["Digits", "ByteLevel"]:
        raise Unsupported("its tokenizer is not SmolLM2's")
    entries = {number: (text, gguf.TokenType.NORMAL) for text, number in described["model"]["vocab"].items()}
    for added in described.get("added_tokens", []):
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        entries[added["id"]] = added["content"], kind
    # The embedding matrix may have spare rows, and llama.cpp wants a token for each.
    rows = [entries.get(row, (f"[PAD{row}]", gguf.TokenType.UNUSED)) for row in range(shape.vocab_size)]
    extras = gguf.SpecialVocab(source, load_merges=True, n_vocab=shape.vocab_size)
    if not extras.chat_template:
        raise Unsupported("it has no chat template; choose its -Instruct version")
    extras.add_special_token.setdefault("bos", False)
    return Tokenizer([text for text, _ in rows], [kind for _, kind in rows], extras)


def write_gguf(target: Path, name: str, shape: Shape, tokenizer: Tokenizer, weights: Path) -> None:
    writer = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[gguf.MODEL_ARCH.LLAMA])
    writer.add_name(name)
    _describe_shape(writer, shape)
    _describe_tokenizer(writer, tokenizer)
    # The file lists every tensor before the first one's data. So list them, then convert one at a time.
    tensors = _named_for_llama(weights, shape)
    for key, tensor in tensors.items():
        kind = _stored_as(tensor)
        size = math.prod(gguf.quant_shape_to_byte_shape(tensor.shape, kind))
        writer.add_tensor_info(key, tensor.shape, np.dtype(np.float32), size, raw_dtype=kind)
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for key, tensor in tensors.items():
            rows = _encode(tensor)
            if key.endswith(("attn_q.weight", "attn_k.weight")):
                rows = rows[rotary_order(len(rows), shape.head_size)]
            writer.write_tensor_data(rows)
    finally:
        writer.close()


def rotary_order(rows: int, head_size: int) -> list[int]:
    """Transformers rotates row i of a head with row i + half; llama.cpp wants each such pair side by side."""
    half = head_size // 2
    return [head + i + side for head in range(0, rows, head_size) for i in range(half) for side in (0, half)]


def _describe_shape(writer: gguf.GGUFWriter, shape: Shape) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(shape.vocab_size)
    writer.add_embedding_length(shape.hidden_size)
    writer.add_feed_forward_length(shape.intermediate_size)
    writer.add_block_count(shape.num_hidden_layers)
    writer.add_context_length(shape.max_position_embeddings)
    writer.add_layer_norm_rms_eps(shape.rms_norm_eps)
    writer.add_head_count(shape.num_attention_heads)
    writer.add_head_count_kv(shape.num_key_value_heads)
    writer.add_key_length(shape.head_size)
    writer.add_value_length(shape.head_size)
    writer.add_rope_dimension_count(shape.head_size)
    writer.add_rope_freq_base(shape.rope_theta)


def _describe_tokenizer(writer: gguf.GGUFWriter, tokenizer: Tokenizer) -> None:
    # llama.cpp's names for byte-level BPE, and for SmolLM's way of splitting words.
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokenizer.tokens)
    writer.add_token_types(tokenizer.kinds)
    tokenizer.extras.add_to_gguf(writer, quiet=True)


def _named_for_llama(weights: Path, shape: Shape) -> dict[str, LocalTensor]:
    names = gguf.TensorNameMap(gguf.MODEL_ARCH.LLAMA, shape.num_hidden_layers)
    tensors = {}
    for name, tensor in SafetensorsLocal(weights).tensors.items():
        key = names.get_name(name, try_suffixes=[".weight"])
        if key is None or tensor.dtype not in SOURCE_TYPES:
            raise Unsupported(f"there is no conversion for its {tensor.dtype} tensor {name}")
        tensors[key] = tensor
    return tensors


def _stored_as(tensor: LocalTensor) -> gguf.GGMLQuantizationType:
    """Norms stay exact: they are tiny, and an error in one spreads to every value."""
    block, _ = gguf.GGML_QUANT_SIZES[Q8_0]
    return Q8_0 if len(tensor.shape) == 2 and tensor.shape[1] % block == 0 else F32


def _encode(tensor: LocalTensor) -> NDArray[Any]:
    rows = np.asarray(tensor.mmap_bytes()).reshape(math.prod(tensor.shape[:-1]), -1)
    source, target = SOURCE_TYPES[tensor.dtype], _stored_as(tensor)
    pieces = (rows[start : start + ROWS_AT_ONCE] for start in range(0, len(rows), ROWS_AT_ONCE))
    return np.concatenate([gguf.quantize(gguf.dequantize(piece, source), target) for piece in pieces])
