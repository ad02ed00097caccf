"""A Hugging Face model's table of tokens, cut down to whole words."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import regex

from ...base import InputError, say
from ...base.context import in_model_process
from ..frequency import word_frequencies
from ..raw_vectors import RawVectors, centred

if TYPE_CHECKING:
    from tokenizers import Tokenizer

LEAST_FREQUENCY = 3e-7
LEAST_SHARE_ALONE = 1 / 3
# The strongest components say how frequent a token is, and swamp its meaning. Chosen by WordSim-353
# and SimLex-999: python -m benchmarks.starter_quality
DROPPED_COMPONENTS = 8
# A table with fewer words or dimensions has none to spare.
_LEAST_SIDE_TO_DROP = 100
# What the architectures call their input table.
TABLE_NAME = regex.compile(
    r"(?:.*\.)?(?:wte|word_embeddings|embed_tokens|tok_embeddings|embed_in|shared)\.weight"
    r"|embedding\.weight|embeddings"
)
_WHOLE_WORD = regex.compile(r"[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{M}]+|a|i")
CAVEAT = say(
    "These vectors are a language model's table of tokens, centred and cut to lower-case whole "
    "words. They are what the model starts from, not all that it has learned."
)


def read_tokenizer(folder: Path) -> "Tokenizer":
    from tokenizers import Tokenizer

    try:
        tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text(encoding="utf-8"))
    except Exception as error:  # tokenizers raises plain Exceptions
        raise InputError(
            "The model's tokenizer.json cannot be read: {error}. transformers writes one with "
            "`AutoTokenizer.from_pretrained(model).save_pretrained(folder)`.",
            error=error,
        ) from None
    tokenizer.no_padding()
    return tokenizer


def read_table(folder: Path) -> np.ndarray:
    """The input table alone, however large the rest of the model is."""
    from safetensors import SafetensorError, safe_open

    for path in sorted(folder.glob("*.safetensors")):
        try:
            with safe_open(path, framework="numpy") as weights:
                if name := next(filter(TABLE_NAME.fullmatch, weights.keys()), None):
                    is_bfloat = weights.get_slice(name).get_dtype() == "BF16"
                    return _bfloat_table(path, name) if is_bfloat else weights.get_tensor(name)
        except SafetensorError as error:
            raise InputError(
                "{name} is cut short or damaged: {error}.", name=path.name, error=error
            ) from None
    for path in sorted(folder.glob("pytorch_model*.bin")):
        if (table := in_model_process(_torch_table, path)) is not None:
            return table
    raise InputError("The model's weights are missing, or hold no table of tokens that is known.")


def _bfloat_table(path: Path, name: str) -> np.ndarray:
    """numpy lacks bfloat16, which is the upper half of a float32."""
    with path.open("rb") as file:
        place = json.loads(file.read(int.from_bytes(file.read(8), "little")))[name]
        start, end = place["data_offsets"]
        halves = np.fromfile(file, "<u2", (end - start) // 2, offset=start)
    return np.left_shift(halves, 16, dtype=np.uint32).view(np.float32).reshape(place["shape"])


def _torch_table(path: Path) -> np.ndarray | None:
    try:
        import torch

        weights = torch.load(path, map_location="cpu", weights_only=True)
        name = next(filter(TABLE_NAME.fullmatch, weights), None)
        return weights[name].float().numpy() if name else None
    except Exception:  # each step of unpickling raises its own
        raise InputError(
            "{name} is damaged, or holds more than plain weights.", name=path.name
        ) from None


def token_words(
    tokenizer: "Tokenizer",
    table: np.ndarray,
    language: str,
    required: Sequence[str],
    *,
    dropped: int = DROPPED_COMPONENTS,
) -> RawVectors:
    """The whole words by frequency, and the `required` ones as the means of their pieces."""
    frequency = word_frequencies(language)
    whole = _whole_words(tokenizer, language) if frequency else _word_starts(tokenizer)
    known = [word for word in required if _is_spelt_out(tokenizer, word)]
    words = list(dict.fromkeys([*whole, *known]))
    if frequency:
        words.sort(key=lambda word: (-frequency.get(word.lower(), 0), word))
    pieces = _pieces(tokenizer, words)
    if len(words) < 2 or max(map(max, pieces)) >= len(table):
        raise InputError(
            "The model's tokens hold no “{language}” words that fit its weights.", language=language
        )
    vectors = np.array([table[ids].astype(np.float32).mean(axis=0) for ids in pieces])
    if not np.isfinite(vectors).all():
        raise InputError("The model's table of tokens holds NaN or infinity.")
    composed = [word for word, ids in zip(words, pieces, strict=True) if len(ids) > 1]
    dropped = dropped if min(vectors.shape) >= _LEAST_SIDE_TO_DROP else 0
    return RawVectors([(words, centred(vectors, dropped=dropped))], composed=composed)


def _pieces(tokenizer: "Tokenizer", words: Sequence[str]) -> list[list[int]]:
    """As in the middle of a sentence: tokenizers differ in how they mark the start of a word."""
    lead = len(tokenizer.encode("a", add_special_tokens=False).ids)
    encodings = tokenizer.encode_batch([f"a {word}" for word in words], add_special_tokens=False)
    return [encoding.ids[lead:] for encoding in encodings]


def _is_spelt_out(tokenizer: "Tokenizer", word: str) -> bool:
    """Not so for a word in a script that the tokenizer lacks, which is all `[UNK]`."""
    (ids,) = _pieces(tokenizer, [word])
    return bool(ids) and not regex.search("[<[]unk[]>]", tokenizer.decode(ids, False), regex.I)


def _word_starts(tokenizer: "Tokenizer") -> list[str]:
    """The tokens that can stand as a word, in the tokenizer's order."""
    ids = sorted(tokenizer.get_vocab().values())
    texts = [text.strip() for text in tokenizer.decode_batch([[each] for each in ids])]
    pairs = [pair for pair in zip(ids, texts, strict=True) if _WHOLE_WORD.fullmatch(pair[1])]
    pieces = _pieces(tokenizer, [text for _, text in pairs])
    return [text for (token, text), found in zip(pairs, pieces, strict=True) if found == [token]]


def _whole_words(tokenizer: "Tokenizer", language: str) -> list[str]:
    """Lower-case tokens, less those that mostly start longer words, as `soc` does."""
    frequency = {
        word: share
        for word, share in word_frequencies(language).items()
        if share > LEAST_FREQUENCY / 3
        and _WHOLE_WORD.fullmatch(word)
        and (word.isascii() or language != "en")
    }
    alone: dict[int, str] = {}
    uses: defaultdict[int, float] = defaultdict(float)
    for word, ids in zip(frequency, _pieces(tokenizer, list(frequency)), strict=True):
        for first in ids[:1]:
            uses[first] += frequency[word]
        if len(ids) == 1:
            alone.setdefault(ids[0], word)
    return [
        word
        for token, word in alone.items()
        if frequency[word] > max(uses[token] * LEAST_SHARE_ALONE, LEAST_FREQUENCY)
        and _is_spelt_out(tokenizer, word)
    ]
