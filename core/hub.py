"""Files from the Hugging Face hub. What is on disk is used without touching the network."""

import io
import json
import os
from collections.abc import Iterator
from contextlib import closing
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from . import web
from .errors import InputError, UnavailableError
from .progress import Progress

_TOKENIZERS = ("tokenizer.json", "tokenizer.model", "sentencepiece.bpe.model", "vocab.json")
_SMALL_FILES = (*_TOKENIZERS, "config.json", "merges.txt", "*token*.json")
# In order of preference: a repository often holds the same weights several times over.
_WEIGHTS = ("model.safetensors", "pytorch_model.bin")


def _endpoint() -> str:
    return os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")


def request_headers() -> dict[str, str]:
    """They hold the user's token, and so are for the hub alone."""
    from huggingface_hub.utils import build_hf_headers

    return build_hf_headers()


def file_address(repo: str, revision: str, filename: str) -> str:
    return f"{_endpoint()}/{repo}/resolve/{revision}/{filename}"


def _get(url: str, what: str) -> Iterator[bytes]:
    with closing(web.ask(url, request_headers(), what)) as reply:
        yield from web.body(reply, what)


def stream_file(repo: str, revision: str, filename: str) -> Iterator[bytes]:
    """A file's bytes as they arrive. Nothing is stored, and the reader may stop at any point."""
    return _get(file_address(repo, revision, filename), filename)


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
        raise InputError(f"“{repo}” is neither a model's folder nor a name on the hub.") from None
    if isinstance(config, str) and holds_model(Path(config).parent):
        return Path(config).parent
    return None


def fetch_model(repo: str, progress: Progress) -> Path:
    """The folder of a language model, downloading its tokenizer and one copy of its weights."""
    if folder := local_model(repo):
        return folder
    from huggingface_hub import hf_hub_download

    for filename in _files_to_fetch(repo):
        try:
            bar = _reporting_bar(f"Downloading {repo}", progress)
            hf_hub_download(repo, filename, endpoint=_endpoint(), tqdm_class=bar)
        except Exception as error:  # its HTTP client, Xet and the disk each raise their own
            raise UnavailableError(f"{repo} cannot be downloaded: {error}") from error
    if folder := local_model(repo):
        return folder
    raise InputError(f"{repo} lacks the weights or the tokenizer of a transformers model.")


def _files_to_fetch(repo: str) -> list[str]:
    try:
        listing = json.loads(b"".join(_get(f"{_endpoint()}/api/models/{repo}", repo)))
        names = [file["rfilename"] for file in listing["siblings"] if "/" not in file["rfilename"]]
    except (ValueError, KeyError):
        raise UnavailableError(
            f"{repo} cannot be downloaded: something other than the model hub answered."
        ) from None
    small = [name for name in names if any(fnmatch(name, wanted) for wanted in _SMALL_FILES)]
    for weights in _WEIGHTS:
        whole_or_in_parts = weights.replace(".", "*.") + "*"
        if large := [name for name in names if fnmatch(name, whole_or_in_parts)]:
            return small + large
    return small


def _reporting_bar(step: str, progress: Progress) -> Any:
    from tqdm import tqdm

    class ReportingBar(tqdm):
        def __init__(self, *, total: int | None = None, initial: int = 0, **_: Any) -> None:
            super().__init__(total=total, initial=initial, file=io.StringIO())

        def display(self, *_: Any, **__: Any) -> None:
            if self.total and self.total > 10**7:
                progress(f"{step} ({self.total / 1e6:,.0f} MB, once)", self.n / self.total)

    return ReportingBar


def delete_model(repo: str) -> bool:
    """Remove a model from the hub's cache, and say whether it was there."""
    from huggingface_hub import scan_cache_dir

    if local_model(repo) is None:
        return False
    cache = scan_cache_dir()
    copies = [c for c in cache.repos if c.repo_id == repo and c.repo_type == "model"]
    cache.delete_revisions(*(r.commit_hash for c in copies for r in c.revisions)).execute()
    return True
