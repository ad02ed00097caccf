import json
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx2

from benchmarks.driver import free_port

_PARTS = {"ln_1": "attn_norm", "attn.c_attn": "attn_qkv", "attn.c_proj": "attn_output"}
_PARTS |= {"ln_2": "ffn_norm", "mlp.c_fc": "ffn_up", "mlp.c_proj": "ffn_down"}


def write_gguf(gpt2, path):
    """GPT-2's real weights and tokenizer, in llama.cpp's format."""
    import gguf
    from safetensors.numpy import load_file

    config = json.loads((gpt2 / "config.json").read_bytes())
    tokenizer = json.loads((gpt2 / "tokenizer.json").read_bytes())["model"]
    writer = gguf.GGUFWriter(path, "gpt2")
    writer.add_block_count(config["n_layer"])
    writer.add_context_length(config["n_positions"])
    writer.add_embedding_length(config["n_embd"])
    writer.add_feed_forward_length(4 * config["n_embd"])
    writer.add_head_count(config["n_head"])
    writer.add_layer_norm_eps(config["layer_norm_epsilon"])
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("gpt-2")
    writer.add_token_list(sorted(tokenizer["vocab"], key=tokenizer["vocab"].get))
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in tokenizer["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    names = {"wte": "token_embd", "wpe": "position_embd", "ln_f": "output_norm"}
    for layer in range(config["n_layer"]):
        names |= {f"h.{layer}.{old}": f"blk.{layer}.{new}" for old, new in _PARTS.items()}
    for name, weights in load_file(gpt2 / "model.safetensors").items():
        part, _, kind = name.rpartition(".")
        if part in names:
            # GPT-2's layers keep their matrices the other way round.
            turned = weights.T.copy() if part.startswith("h.") else weights
            writer.add_tensor(f"{names[part]}.{kind}", turned)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


@contextmanager
def serving(program, model, key, *more, port=None, on_start=lambda process: None):
    port = port or free_port()
    options = ["--host", "127.0.0.1", "--port", str(port), "--api-key", key, "--offline"]
    options += ["--alias", "gpt2-gguf", "--parallel", "4", "--ctx-size", "1024", *more]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    server = subprocess.Popen([program, "--model", model, *options], **quiet)
    try:
        address, deadline = f"http://127.0.0.1:{port}", time.monotonic() + 60
        while not _is_up(address):
            assert server.poll() is None and time.monotonic() < deadline, "it did not start"
            time.sleep(0.1)
        on_start(server)
        yield address
    finally:
        server.kill()
        server.wait()


def _is_up(address):
    with suppress(httpx2.TransportError):
        return httpx2.get(f"{address}/health").is_success
    return False
