"""Files from the Hugging Face hub. What is on disk is used without touching the network."""

import json
import re
import shutil
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from typing import Any

from ..base import InputError, Progress, UnavailableError, joined, part_of, say, started_with
from . import web
from .downloads import Remote, bytes_in, download
from .storage import hub_cache, lock, removing, require_space, require_unused, saving_in

_TOKENIZERS = ("tokenizer.json", "tokenizer.model", "sentencepiece.bpe.model", "vocab.json")
# What makes a model a sentence encoder: it lists the layers, such as pooling, that follow it.
MODULES = "modules.json"
_LAYER_FILE = re.compile(r"(?:\w+_)?\d+_\w+/(?:\w+\.json|model\.safetensors|pytorch_model\.bin)")
_SMALL_FILES = (
    *_TOKENIZERS, "config.json", "generation_config.json", "merges.txt", "*token*.json",
    "chat_template.jinja", "sentence_*_config.json", "config_sentence_transformers.json",
)  # fmt: skip
# In order of preference: a repository often holds the same weights several times over.
_WEIGHTS = ("model.safetensors", "pytorch_model.bin")


@dataclass(frozen=True)
class Listing:
    """What a download would bring."""

    # By their path in the repository. The large ones have a checksum.
    files: dict[str, Remote]
    download_bytes: int
    parameters: int
    licence: str


def remote(repo: str, revision: str, filename: str, checksum: str | None = None) -> Remote:
    """The only way to the user's token. The client drops it when redirected to another host."""
    from huggingface_hub import hf_hub_url
    from huggingface_hub.utils import build_hf_headers

    url = hf_hub_url(repo, filename, revision=revision, endpoint=started_with().hub)
    return Remote(url, filename, checksum, build_hf_headers())


def holds_model(folder: Path) -> bool:
    """Whether the configuration, a tokenizer and all of the weights are there."""
    if not (folder / "config.json").is_file() or not any(
        (folder / f).is_file() for f in _TOKENIZERS
    ):
        return False
    for weights in _WEIGHTS:
        index = folder / f"{weights}.index.json"
        parts = (
            json.loads(index.read_bytes())["weight_map"].values() if index.exists() else [weights]
        )
        if all((folder / part).is_file() for part in set(parts)):
            return True
    return False


def local_model(repo: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    try:
        config = try_to_load_from_cache(repo, "config.json")
    except HFValidationError:
        raise InputError(
            "“{repo}” is neither a model's folder nor a name on the hub.", repo=repo
        ) from None
    if isinstance(config, str) and holds_model(Path(config).parent):
        return Path(config).parent
    return None


def _cached(repo: str) -> Path:
    return hub_cache() / f"models--{repo.replace('/', '--')}"


def unfinished(repo: str) -> Path:
    """Where a model's large files wait for the rest, on the disk where they will stay."""
    return _cached(repo) / "downloads"


def fetch_model(repo: str, progress: Progress, *, as_encoder: bool = False) -> Path:
    """The folder of a model, downloading its tokenizer and one copy of its weights.

    What is on disk may have been fetched without an encoder's further layers. With `as_encoder`,
    the hub is asked whether it has any, unless the model is plainly one that writes.
    """
    if (folder := local_model(repo)) and not (as_encoder and _may_lack_layers(folder)):
        return folder
    files = listing(repo).files
    with saving_in(hub_cache()), lock(_lock_name(repo)):
        _download_large(repo, files, progress)
        for name in files:
            fetch_file(repo, name)
    if folder := local_model(repo):
        return folder
    raise _not_a_model(repo)


def fetch_file(repo: str, name: str) -> Path:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    no_bar: Any = partial(tqdm, disable=True)
    try:  # the hub's client tries again by itself
        return Path(hf_hub_download(repo, name, endpoint=started_with().hub, tqdm_class=no_bar))
    except Exception as error:
        if isinstance(error, OSError) and error.errno:  # the disk's fault
            raise
        raise web.failure(error, repo, started_with().hub) from error


def _download_large(repo: str, files: dict[str, Remote], progress: Progress) -> None:
    """For the hub's client to find. Its own download loses all that has arrived when it stops."""
    from huggingface_hub import try_to_load_from_cache

    blobs, waiting = _cached(repo) / "blobs", unfinished(repo)
    lacking = {
        blobs / file.checksum: file
        for name, file in files.items()
        if file.checksum
        and not (blobs / file.checksum).exists()
        and not isinstance(try_to_load_from_cache(repo, name), str)
    }
    total, done = sum(file.size for file in lacking.values()) or 1, 0
    require_space(waiting, total - bytes_in(waiting), repo)
    blobs.mkdir(parents=True, exist_ok=True)
    for blob, file in lacking.items():
        stretch = part_of(progress, done / total, (done := done + file.size) / total)
        download([file], waiting, stretch).replace(blob)
    shutil.rmtree(waiting, ignore_errors=True)


def _lock_name(repo: str) -> Path:
    return hub_cache() / ".locks" / _cached(repo).name / "teenlens"


def _may_lack_layers(folder: Path) -> bool:
    has_a_head = rb'"\w+(?:LMHeadModel|ForCausalLM|ForMaskedLM|ForConditionalGeneration)"'
    config = (folder / "config.json").read_bytes()
    return not ((folder / MODULES).exists() or re.search(has_a_head, config))


def _not_a_model(repo: str) -> InputError:
    return InputError("{repo} lacks the weights or tokenizer of a transformers model.", repo=repo)


def token_advice(repo: str) -> str:
    return say(
        "A gated or private model needs a token: sign in at huggingface.co/{repo} and accept its "
        "licence, make a token that may read at huggingface.co/settings/tokens, and put it in the "
        "environment variable HF_TOKEN.",
        repo=repo,
    )


def listing(repo: str) -> Listing:
    from huggingface_hub import HfApi, get_hf_file_metadata

    hub, files = started_with().hub, {}
    try:
        card = web.answer(partial(HfApi(hub).model_info, repo), hub, repo)
        for name in _wanted([file.rfilename for file in card.siblings or ()], repo):
            file = remote(repo, "main", name)
            told = web.answer(partial(get_hf_file_metadata, file.url), hub, repo)
            # The hub's tag is a large file's SHA-256.
            checksum = told.etag if re.fullmatch("[0-9a-f]{64}", told.etag or "") else None
            files[name] = replace(
                file, name=f"{repo}/{name}", checksum=checksum, size=told.size or 0
            )
    except web.RefusedError as error:
        raise UnavailableError(joined([error.args[0], token_advice(repo)])) from error
    size = sum(file.size for file in files.values())
    parameters = card.safetensors.total if card.safetensors else size // 4
    licence = (card.card_data and card.card_data.license) or say("see its page on the hub")
    return Listing(files, size, parameters, str(licence))


def _wanted(paths: list[str], repo: str) -> list[str]:
    """One copy of the weights. What marks a model or an encoder as whole comes after its parts."""
    names = [path for path in paths if re.fullmatch(r"[\w.-]+", path)]
    small = [name for name in names if any(fnmatch(name, wanted) for wanted in _SMALL_FILES)]
    copies = ([n for n in names if fnmatch(n, kind.replace(".", "*.") + "*")] for kind in _WEIGHTS)
    if not ((weights := next(filter(None, copies), None)) and set(small) & set(_TOKENIZERS)):
        raise _not_a_model(repo)
    if MODULES not in paths:
        return [*small, *weights]
    layers = [path for path in paths if _LAYER_FILE.fullmatch(path)]
    spare = {path.replace(*_WEIGHTS) for path in layers if path.endswith(_WEIGHTS[0])}
    return [*small, *weights, *(path for path in layers if path not in spare), MODULES]


def parameters_in(folder: Path) -> int:
    """Roughly, from the size of the weights."""
    in_16_bits = re.search(rb'dtype":\s*"b?float16"', (folder / "config.json").read_bytes())
    sizes = (
        sum(file.stat().st_size for file in folder.glob(weights.replace(".", "*.")))
        for weights in _WEIGHTS
    )
    return next(filter(None, sizes), 0) // (2 if in_16_bits else 4)


def delete_model(repo: str) -> bool:
    """Remove a model, or what has arrived of it, and say whether there was any."""
    from huggingface_hub import scan_cache_dir

    if not (local_model(repo) or _cached(repo).exists()):
        return False
    with removing(_lock_name(repo), repo):
        # huggingface_hub would skip each file that is in use, and leave half of a model.
        require_unused(_cached(repo))
        cache = scan_cache_dir(hub_cache())
        copies = [c for c in cache.repos if c.repo_id == repo and c.repo_type == "model"]
        cache.delete_revisions(*(r.commit_hash for c in copies for r in c.revisions)).execute()
        shutil.rmtree(_cached(repo), ignore_errors=True)
    return True
