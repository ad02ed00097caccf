"""Loading a language model onto the best device there is."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from logging import ERROR, getLogger
from pathlib import Path
from typing import Any

import torch
import transformers
from transformers.pytorch_utils import Conv1D

from ..base import InputError, TeenlensError, in_bytes, say
from ..files import fingerprint
from .catalogue import base_folder, files_of, parameters_in
from .memory import MOST_PARAMETERS_IN_32_BITS, main_bytes, needed_bytes

# transformers and bitsandbytes would fetch code from the hub, through `kernels`, and run it. Both
# do without. Only the model's own process imports this module.
os.environ["USE_HUB_KERNELS"] = "0"
sys.modules["kernels"] = None  # type: ignore[assignment]
getLogger("bitsandbytes").setLevel(ERROR)

_SAFELY: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
# Small models stay loaded side by side, as visitors' turns would otherwise swap them to and fro.
_MOST_PARAMETERS_KEPT = 500e6
_LONGEST_CAUSE = 120
_OUT_OF_MEMORY = ("out of memory", "allocate memory", "enough memory")  # data


class _PackedLinear(torch.nn.Module):
    """Weights in 16 bits and arithmetic in 32, by the operators of torch's own float16 layer.

    A processor spends most of each token reading the weights, so this about doubles the speed.
    """

    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None) -> None:
        super().__init__()
        self._packed = torch.ops.quantized.linear_prepack_fp16(weight.detach().contiguous(), bias)

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        return torch.ops.quantized.linear_dynamic_fp16(values, self._packed)


def pack_weights(model: Any) -> None:
    """Other architectures may read their layers' weights directly, and are left alone."""
    is_on_x86 = torch.backends.quantized.engine in ("x86", "fbgemm")
    if not (is_on_x86 and model.config.model_type in ("gpt2", "llama")):
        return
    for name, layer in list(model.named_modules()):
        if isinstance(layer, Conv1D | torch.nn.Linear):
            weight = layer.weight.T if isinstance(layer, Conv1D) else layer.weight
            model.set_submodule(name, _PackedLinear(weight, layer.bias))


@dataclass(frozen=True)
class Loaded:
    model: Any
    tokenizer: Any
    parameters: int
    # Whether it computes in fewer than 32 bits.
    is_coarse: bool
    device: str = "cpu"
    # Why it is on the processor, if there is a GPU.
    note: str = ""

    @property
    def end_tokens(self) -> set[int]:
        """distilgpt2-nepali's config names one outside its vocabulary; chat models name more."""
        named = self.model.generation_config.eos_token_id
        return {self.tokenizer.eos_token_id, *(named if isinstance(named, list) else [named])}


_kept: dict[str, Loaded] = {}


def device() -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def _free_bytes(gpu: str) -> float:
    if gpu == "mps":
        return torch.mps.recommended_max_memory() - torch.mps.driver_allocated_memory()
    return sum(torch.cuda.mem_get_info(card)[0] for card in range(torch.cuda.device_count()))


def load(folder: Path, *, four_bit: bool = False) -> Loaded:
    key = fingerprint(files_of(folder), four_bit)
    if key in _kept:
        return _kept[key]
    parameters = parameters_in(folder)
    if parameters + sum(each.parameters for each in _kept.values()) > _MOST_PARAMETERS_KEPT:
        _unload()
    if (gpu := device()) == "cpu":
        return load_on_processor(folder, four_bit, "")
    try:
        needed, free = needed_bytes(parameters, four_bit=four_bit), _free_bytes(gpu)
        if needed <= free:
            _kept[key] = _load(folder, parameters, four_bit, gpu)
            return _kept[key]
        note = say(
            "The model ran on the processor, which is slower: it needs about {needed}, and the "
            "graphics card has {free} free.",
            needed=in_bytes(needed),
            free=in_bytes(free),
        )
    except Exception as error:  # a fault of the model's own shows again on the processor
        note = failure_note(error)
    return load_on_processor(folder, four_bit, note)


def load_on_processor(folder: Path, four_bit: bool, note: str) -> Loaded:
    """With a note, instead of on a GPU. It stays there for as long as it is loaded."""
    key, parameters = fingerprint(files_of(folder), four_bit), parameters_in(folder)
    if note:
        _kept.pop(key, None)
        _free_the_gpu()
    with _named_cause(folder), within_memory():
        # It may have been let in for the card's memory alone.
        if note and needed_bytes(parameters, four_bit=four_bit) > main_bytes():
            raise MemoryError
        _kept[key] = replace(_load(folder, parameters, four_bit, "cpu"), note=note)
    return _kept[key]


def failure_note(error: Exception) -> str:
    cause = str(error.__context__ or error).partition("\n")[0][:_LONGEST_CAUSE]
    return say(
        "The model ran on the processor, which is slower: the graphics card failed ({cause}).",
        cause=cause.rstrip(". ") or type(error).__name__,
    )


def require_loadable(folder: Path) -> None:
    """From its config.json alone, and so before its weights are downloaded."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    with _named_cause(folder):
        config = transformers.AutoConfig.from_pretrained(folder, **_SAFELY)
        if packing := getattr(config, "quantization_config", None):
            from transformers.quantizers import AutoHfQuantizer

            with suppress(RuntimeError, ValueError):  # of the device, which is chosen later
                AutoHfQuantizer.from_config(packing).validate_environment(device_map=None)
    # transformers would give BERT a causal head without a word, and its scores would be noise.
    if type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING and not (
        getattr(config, "is_decoder", False) or getattr(config, "causal", False)
    ):
        raise InputError(
            "This model ({kind}) fills gaps in a text, and cannot tell what comes next. Choose one "
            "that continues text, such as gpt2.",
            kind=config.model_type,
        )
    if type(config) not in transformers.MODEL_FOR_CAUSAL_LM_MAPPING:
        raise InputError(
            "transformers cannot continue text with a model of this kind ({kind}). Choose another, "
            "or run it on a server (--server).",
            kind=config.model_type,
        )


def _load(folder: Path, parameters: int, four_bit: bool, place: str) -> Loaded:
    require_loadable(base := base_folder(folder))
    is_coarse = four_bit or parameters > MOST_PARAMETERS_IN_32_BITS
    options = {
        "dtype": torch.bfloat16 if is_coarse else torch.float32,
        # "auto" spreads a model over the graphics cards.
        "device_map": "auto" if place == "cuda" else place,
    }
    if four_bit:
        options["quantization_config"] = transformers.BitsAndBytesConfig(
            load_in_4bit=True,
            bnb_4bit_quant_type="nf4",
            bnb_4bit_use_double_quant=True,
            bnb_4bit_compute_dtype=torch.bfloat16,
        )
    tokenizer = transformers.AutoTokenizer.from_pretrained(base, **_SAFELY)
    model = transformers.AutoModelForCausalLM.from_pretrained(base, **_SAFELY, **options).eval()
    if base != folder:
        from .learning import with_adapter

        model = with_adapter(model, folder)
    if four_bit:
        with torch.no_grad():  # bitsandbytes picks its kernels on first use
            model(torch.zeros((1, 1), dtype=torch.long, device=model.device))
    elif place == "cpu" and not is_coarse:
        pack_weights(model)
    return Loaded(model, tokenizer, parameters, is_coarse, place)


def _unload() -> None:
    _kept.clear()
    _free_the_gpu()


def _free_the_gpu() -> None:
    gc.collect()
    with suppress(RuntimeError):  # a card that has failed may fail at this too
        (torch.mps if device() == "mps" else torch.cuda).empty_cache()


@contextmanager
def _named_cause(folder: Path) -> Iterator[None]:
    try:
        yield
    except TeenlensError:
        raise
    except Exception as error:  # every file format has errors of its own
        cause = str(error).partition("\n")[0]
        raise InputError(
            "{folder} cannot be loaded as a model that continues text: {cause}",
            folder=folder,
            cause=cause,
        ) from None


@contextmanager
def within_memory() -> Iterator[None]:
    """Turn running out of memory, which each device reports in its own way, into a message."""
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        if isinstance(error, RuntimeError) and not any(
            words in str(error) for words in _OUT_OF_MEMORY
        ):
            raise
        _unload()
        raise TeenlensError(
            "The language model ran out of memory. Close other programs, load it in 4 bits, or "
            "choose a smaller one."
        ) from None
