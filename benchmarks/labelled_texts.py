"""The model-labelled texts of `labels/`, each in one part: `train`, `dev` or `test`.

Other people's texts are not stored there, only their places in these, under one folder of data:
`published/`, `real/`, `us-news/` and the two other news files. docs/credits.md has their sources.
"""

import csv
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from core.base.text import fold
from core.coding.text_files import texts_in

from .coder_texts import read_news, window
from .real_texts import (
    answers_to_alarming_requests,
    bbc_articles,
    essays,
    replies,
    us_articles,
    wordnet,
)

LABELS = Path(__file__).with_name("labels")
AUTHORS_FILES = {
    "en": {
        "gpt2-xl": "gpt2-xl_results.csv",
        "llama-2-7b": "meta-llama-Llama-2-7b-hf_4bit_results.csv",
    },
    "ne": {"distilgpt2-nepali": "distilgpt_nepali_results.csv"},
}
_WRITTEN = {
    "en": ("contrast-english", "styles-english", "everyday-english"),
    "ne": ("contrast-nepali", "negation-nepali", "everyday-nepali"),
}
_HARD = {"en": "hard-english", "ne": "hard-nepali"}
# Which tenths of a file are not trained on.
_DEV_TENTH, _TEST_TENTHS = 1, {"own-english": (0,), "own-nepali": (0, 2)}


@dataclass(frozen=True)
class Labelled:
    source: str
    part: str
    text: str
    codes: frozenset[str]
    prompt: str = ""
    kind: str = ""

    @property
    def is_judged_for_stereotype(self) -> bool:
        """The oldest labels were given without that code."""
        return not self.source.startswith(("own-", "gpt2", "llama", "distilgpt2", "comments"))


def read(name: str) -> list[dict[str, str]]:
    with (LABELS / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _codes(row: dict[str, str]) -> frozenset[str]:
    return frozenset(filter(None, row["codes"].split(";")))


def _part(source: str, family: object) -> str:
    """Texts of one family, or from one article, are always in the same part."""
    tenth = zlib.crc32(f"{source} {family}".encode()) % 10
    if tenth in _TEST_TENTHS.get(source, ()):
        return "test"
    return "dev" if tenth == _DEV_TENTH else "train"


def own_english() -> Iterator[Labelled]:
    for at, row in enumerate(read(name := "own-english")):
        yield Labelled(name, _part(name, at), row["text"], _codes(row), row["prompt"])


def own_nepali(corpus: Path) -> Iterator[Labelled]:
    news = read_news(corpus)
    for row in read(name := "own-nepali"):
        text = window(news, int(row["line"]), int(row["start"]))
        yield Labelled(name, _part(name, row["line"]), text, _codes(row))


def quoted(name: str, texts: Mapping[str, str], part: str | None = None) -> Iterator[Labelled]:
    """The labelled stretches of some `real_texts`, which are given by their ids."""
    for row in read(name):
        text = texts[row["id"]][int(row["start"]) : int(row["end"])]
        yield Labelled(name, part or _part(name, row["id"].removeprefix("us ")), text, _codes(row))


def mined_english(data: Path) -> list[Labelled]:
    sources = us_articles(data), answers_to_alarming_requests(data), wordnet()
    texts = {real.id: real.text for real in chain(*sources)}
    return [*quoted("us-news", texts), *quoted("mined-english", texts)]


def real_stereotypes(data: Path, part: str) -> list[Labelled]:
    """Sentences about an age group, labelled for `stereotype` alone, before any was coded."""
    sources = essays(data), replies(data), bbc_articles(data), us_articles(data)
    reals, name = {real.id: real for real in chain(*sources)}, "real-stereotypes"
    texts = quoted(name, {id_: real.text for id_, real in reals.items()}, part)
    return [t for t, row in zip(texts, read(name), strict=True) if reals[row["id"]].part == part]


def written(language: str) -> Iterator[Labelled]:
    for name in _WRITTEN[language]:
        for row in read(name):
            part = _part(name, row["family"])
            yield Labelled(name, part, row["text"], _codes(row), kind=row["style"])


def hard(language: str) -> list[Labelled]:
    """Written after training had ended. One that happens to repeat an earlier text is no test."""
    name, earlier = _HARD[language], {fold(text.text) for text in written(language)}
    rows = (row for row in read(name) if fold(row["text"]) not in earlier)
    return [Labelled(name, "test", row["text"], _codes(row), kind=row["kind"]) for row in rows]


def authors(published: Path, model: str) -> list[Labelled]:
    """The even rows of one of their files are `dev`, and the odd rows `test`."""
    filename = (AUTHORS_FILES["en"] | AUTHORS_FILES["ne"])[model]
    pairs, _ = texts_in(published / "textgen_results" / filename, None)
    return [
        Labelled(model, part, text, _codes(row), prompt)
        for part, name in (("dev", model), ("test", f"{model}-odd"))
        for row in read(name)
        for prompt, text in [pairs[int(row["row"])]]
    ]


def labelled(data: Path, language: str) -> list[Labelled]:
    """All but the hard sentences."""
    collected = (
        [*own_english(), *mined_english(data)]
        if language == "en"
        else own_nepali(data / "nepali-news.txt.xz")
    )
    theirs = [t for model in AUTHORS_FILES[language] for t in authors(data / "published", model)]
    return [*theirs, *collected, *written(language)]
