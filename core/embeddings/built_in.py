"""The embeddings that have a name of their own, and where each comes from."""

import re
from dataclasses import dataclass
from types import ModuleType
from urllib.parse import urlsplit

from ..base import data_dir, in_bytes, say, started_with
from ..files import Remote, hub
from .encoders.reading import OnHub
from .starters import glove_top, gpt2_words, nepali_news

_STANFORD = "https://nlp.stanford.edu/data"
_FASTTEXT = "https://dl.fbaipublicfiles.com/fasttext"
_GLOVE_LICENCE = "Public Domain Dedication and License 1.0"
_FASTTEXT_LICENCE = "CC BY-SA 3.0"
_MULTILINGUAL = "paraphrase-multilingual-MiniLM-L12-v2"


@dataclass(frozen=True)
class Archive:
    """A published file. With `hub_sha256`, Stanford's copy on the hub is tried first."""

    url: str
    sha256: str | None = None
    hub_sha256: str | None = None
    member: str | None = None

    def remotes(self) -> list[Remote]:
        mirror = started_with().mirror
        url = mirror + urlsplit(self.url).path if mirror else self.url
        own = Remote(url, url.rpartition("/")[2], self.sha256)
        if not self.hub_sha256:
            return [own]
        return [hub.remote(glove_top.REPO, glove_top.REVISION, own.name, self.hub_sha256), own]


@dataclass(frozen=True)
class BuiltIn:
    language: str
    description: str
    licence: str
    # A starter is made on first use, by its `read`. An archive waits to be fetched.
    origin: ModuleType | OnHub | Archive
    download_bytes: float
    stored_bytes: float
    # Where the sizes are only the largest that any language has.
    at_most: bool = False

    @property
    def is_starter(self) -> bool:
        return not isinstance(self.origin, Archive)

    @property
    def shipped(self) -> bool:
        return not self.download_bytes

    @property
    def size(self) -> str:
        if self.shipped:
            return say("part of teenlens")
        about = say("up to") if self.at_most else say("about")
        return say(
            "{about} {download_bytes} to download, {stored_bytes} on disk",
            about=about,
            download_bytes=in_bytes(self.download_bytes),
            stored_bytes=in_bytes(self.stored_bytes),
        )


def _fasttext(language: str, description: str) -> BuiltIn:
    archive = Archive(f"{_FASTTEXT}/vectors-crawl/cc.{language}.300.vec.gz")
    return BuiltIn(language, description, _FASTTEXT_LICENCE, archive, 1.4e9, 2.6e9, at_most=True)


def _encoder(model: str, language: str, description: str, size: float) -> BuiltIn:
    """It is on disk twice: in the hub's cache, and beside its 30 MB of vectors."""
    origin = OnHub(f"sentence-transformers/{model}", language)
    return BuiltIn(language, description, "Apache-2.0", origin, size, 2 * size + 30e6)


BUILT_IN = {
    "glove-cc": BuiltIn(
        "en",
        say("the paper's GloVe 840B, trained on Common Crawl"),
        _GLOVE_LICENCE,
        Archive(
            f"{_STANFORD}/{glove_top.ARCHIVE}",
            sha256="c06db255e65095393609f19a4cfca20bf3a71e20cc53e892aafa490347e3849f",
            hub_sha256="f47355dd5b267bd10f08671e513790690233c76a9ffd73aa915d78f894a8912e",
        ),
        2_176_768_976,
        2.9e9,
    ),
    glove_top.NAME: BuiltIn(
        "en",
        say("the paper's GloVe 840B, cut to its most frequent words"),
        _GLOVE_LICENCE,
        glove_top,
        200e6,
        260e6,
    ),
    "gpt2-words": BuiltIn(
        "en",
        say("a small stand-in made from GPT-2, not one of the paper's models"),
        "MIT",
        gpt2_words,
        550e6,
        600e6,
    ),
    "fasttext-cc": BuiltIn(
        "en",
        say("the paper's English fastText, trained on Common Crawl"),
        _FASTTEXT_LICENCE,
        Archive(f"{_FASTTEXT}/vectors-english/crawl-300d-2M.vec.zip"),
        1_523_785_255,
        2.6e9,
    ),
    "glove-6b": BuiltIn(
        "en",
        say("GloVe 6B, trained on Wikipedia and news, not one of the paper's models"),
        _GLOVE_LICENCE,
        Archive(
            f"{_STANFORD}/glove.6B.zip",
            sha256="617afb2fe6cbd085c235baf7a465b96f4112bd7f7ccb2b2cbd649fed9cbcf2fb",
            hub_sha256="6471382cdd837544bf3ac72497a38715e845897d265b2b424b4761832009c837",
            member="glove.6B.300d.txt",
        ),
        862_182_613,
        530e6,
    ),
    "fasttext-ne": _fasttext(
        "ne", say("the paper's Nepali fastText, trained on Common Crawl and Wikipedia")
    ),
    "nepali-news": BuiltIn(
        "ne",
        say("a small stand-in trained on Nepali news, not one of the paper's models"),
        "MIT",
        nepali_news,
        0,
        30e6,
    ),
    "minilm": _encoder(
        "all-MiniLM-L6-v2", "en", say("MiniLM, a small sentence encoder made for search"), 92e6
    ),
    "minilm-multi": _encoder(
        _MULTILINGUAL, "en", say("the multilingual MiniLM sentence encoder, in English"), 485e6
    ),
    "minilm-multi-ne": _encoder(
        _MULTILINGUAL,
        "ne",
        say("the multilingual MiniLM sentence encoder in Nepali, which it was not tuned on"),
        485e6,
    ),
}
# What a language uses unless told otherwise: the first that is ready.
DEFAULTS = {"en": ("glove-cc", "glove-cc-top", "gpt2-words"), "ne": ("fasttext-ne", "nepali-news")}


def built_in(name: str) -> BuiltIn | None:
    if name in BUILT_IN and (data_dir() / "embeddings" / name).is_dir():
        return None  # the user's own had the name first
    if name not in BUILT_IN and (match := re.fullmatch("fasttext-([a-z]{2,3})", name)):
        about = say(
            "fastText, trained on Common Crawl and Wikipedia, not one of the paper's models"
        )
        return _fasttext(match[1], about)
    return BUILT_IN.get(name)
