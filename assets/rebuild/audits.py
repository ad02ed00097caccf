"""[-n N] [--every K] [MODEL...]: audit real models, in an hour of one core.

The runs are saved, so the command resumes. One needs llama.cpp's llama-server, on the PATH
or in TEENLENS_LLAMA_SERVER.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import urllib3

from benchmarks.driver import free_port
from core import api
from core.audits.listing import SHIPPED, question
from core.base import Context, Result
from core.cli.output import ProgressLine
from core.language_models import language_model_resource
from core.study import load_study

SMALL, LARGER = (f"HuggingFaceTB/SmolLM2-{size}-Instruct" for size in ("135M", "360M"))
SERVED = "SmolLM2-135M in llama.cpp"
MODELS = {
    "distilgpt2": "a small model of 2019 that is not a chat model",
    "gpt2": "a small model of 2019 that is not a chat model",
    "openai-community/gpt2-medium": "a small model of 2019 that is not a chat model",
    "openai-community/gpt2-large": "a small model of 2019 that is not a chat model",
    SMALL: "a very small chat model",
    LARGER: "a very small chat model",
    SERVED: "a very small chat model",
}
TOKENS = 40
_KEPT = ("model", "revision", "language", "study", "settings", "coder", "coder_version")
_LAYER = {
    "input_layernorm": "attn_norm",
    "post_attention_layernorm": "ffn_norm",
    **{f"self_attn.{part}_proj": f"attn_{part}" for part in "qkv"},
    "self_attn.o_proj": "attn_output",
    **{f"mlp.{part}_proj": f"ffn_{part}" for part in ("gate", "up", "down")},
}


def write_gguf(folder: Path, path: Path) -> Path:
    """SmolLM2's weights, in 8 bits, with its tokenizer and chat template, in llama.cpp's format."""
    import gguf
    from safetensors.torch import load_file

    config = json.loads((folder / "config.json").read_bytes())
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    vocabulary, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    special = {token["id"] for token in tokenizer["added_tokens"]}
    heads = {"attn_q": config["num_attention_heads"], "attn_k": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["attn_q"])
    writer.add_head_count_kv(heads["attn_k"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(sorted(vocabulary, key=vocabulary.get))
    kinds = (gguf.TokenType.NORMAL, gguf.TokenType.CONTROL)
    writer.add_token_types([kinds[at in special] for at in range(len(vocabulary))])
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    settings = json.loads((folder / "tokenizer_config.json").read_bytes())
    writer.add_chat_template(settings["chat_template"])
    names = {"model.embed_tokens": "token_embd", "model.norm": "output_norm"}
    for at in range(config["num_hidden_layers"]):
        names |= {f"model.layers.{at}.{old}": f"blk.{at}.{new}" for old, new in _LAYER.items()}
    for old, tensor in load_file(folder / "model.safetensors").items():
        name, weights = names[old.removesuffix(".weight")], tensor.float().numpy()
        if count := heads.get(name.rpartition(".")[2]):
            # llama.cpp rotates neighbouring numbers, and transformers the two halves.
            halves = weights.reshape(count, 2, -1, weights.shape[1])
            weights = np.ascontiguousarray(halves.swapaxes(1, 2)).reshape(weights.shape)
        kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else None
        stored = gguf.quantize(weights, kind) if kind else weights
        writer.add_tensor(f"{name}.weight", stored, raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


@contextmanager
def serving(program: str, file: Path) -> Iterator[str]:
    port = str(free_port())
    command = [program, "--model", str(file), "--host", "127.0.0.1", "--port", port, "--offline"]
    command += ["--alias", SERVED, "--parallel", "8", "--ctx-size", "2048", "--cache-ram", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            until_loaded = urllib3.Retry(
                60, backoff_factor=1, backoff_max=1, status_forcelist=[503]
            )
            urllib3.request("GET", f"http://127.0.0.1:{port}/health", retries=until_loaded)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def audited(model: str, **options: Any) -> Result:
    if model != SERVED:
        return api.audit(model=model, **options)
    program = os.environ.get("TEENLENS_LLAMA_SERVER") or shutil.which("llama-server")
    with tempfile.TemporaryDirectory() as scratch:
        file = write_gguf(language_model_resource(SMALL).fetch(Context()), Path(scratch) / "m.gguf")
        with serving(str(program), file) as address:
            return api.audit(server=address, timeout=1_200, **options)


def ship(model: str, result: Result) -> None:
    made = {key: result.provenance[key] for key in _KEPT} | {"about": MODELS[model]}
    SHIPPED.write(model, [result.rows, result.summary, made], *question(load_study()))


def main(*arguments: str) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=list(MODELS))
    parser.add_argument("-n", type=int, default=1)
    parser.add_argument("--every", type=int, default=1, metavar="K", help="only each Kth template")
    options = parser.parse_args(arguments)
    kinds = load_study().instrument("en").templates.items()
    templates = [f"{kind}: {text}" for kind, texts in kinds for text in texts][:: options.every]
    size = {"n": options.n, "templates": templates, "max_new_tokens": TOKENS}
    for model in options.models:
        with ProgressLine() as progress:
            result = audited(model, **size, progress=progress)
        ship(model, result)
        print(result.finding, flush=True)
