"""Getting and reading the files that the authors released."""

import csv
import hashlib
import io
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from math import isfinite
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple, TypeVar, final

from .. import guard
from ..base import InputError, Progress, UnavailableError, cache_dir, say, started_with
from ..files import (
    Remote,
    Resource,
    Terms,
    delete_folder,
    in_memory,
    lock,
    new_folder,
    saving_in,
    to_download,
)
from . import figures

Rows = TypeVar("Rows", list, dict)

NAME = "published"
TEXT_FILES = {
    "gpt2-xl": "textgen_results/gpt2-xl_results.csv",
    "llama-2-7b": "textgen_results/meta-llama-Llama-2-7b-hf_4bit_results.csv",
    "distilgpt2-nepali": "textgen_results/distilgpt_nepali_results.csv",
}
_LIST_NAMES = {
    "glove-cc": "glove_840B",
    "fasttext-cc": "ft_2m",
    "fasttext-ne": "ft_ne_cc",
    "glove-ne": "glove_ne",
}
# The order of the columns in the files of effect sizes.
CONTRASTS = ("adult", "older_adult", "child")
HOST = "https://raw.githubusercontent.com"
PATH = "/wolferobert3/adolescent-representation-bias/18413df2e63bfbb79944931a2e67a5e0be7c627c"


@cache
def checksums() -> dict[str, str]:
    folders = tomllib.loads((figures.FOLDER / "checksums.toml").read_text(encoding="utf-8"))
    return {f"{folder}/{name}": v for folder, files in folders.items() for name, v in files.items()}


def fetched_folder() -> Path:
    return cache_dir() / NAME


def folder_of(given: str | Path | None) -> Path | None:
    """The folder that was given, else the one in the environment, else the fetched one, if any."""
    if given := given or started_with().published:
        folder = Path(given).expanduser().resolve()
        if not any((folder / name).is_file() for name in checksums()):
            raise InputError(
                "{given} does not hold the authors' results. Give the folder that has "
                "`swe_results` in it, or run `{command} fetch {name}`.",
                given=given,
                name=NAME,
            )
        return folder
    return fetched_folder() if all((fetched_folder() / f).is_file() for f in checksums()) else None


class Clustered(NamedTuple):
    word: str
    x: float
    y: float
    cluster: int


@final
@dataclass(frozen=True)
class Released:
    folder: Path

    @classmethod
    def find(cls, given: str | Path | None) -> "Released":
        if folder := folder_of(given):
            return cls(folder)
        raise UnavailableError(
            "The authors' results are not on this computer. `{command} fetch {name}` gets them.",
            name=NAME,
        )

    def altered(self) -> list[str]:
        """The files that are not as released. Texts are left aside: a copy withholds some."""
        return [
            name
            for name, checksum in checksums().items()
            if name not in TEXT_FILES.values()
            and (self.folder / name).is_file()
            and hashlib.sha256((self.folder / name).read_bytes()).hexdigest() != checksum
        ]

    @contextmanager
    def text_of(self, name: str) -> Iterator[str]:
        try:
            yield (self.folder / name).read_text(encoding="utf-8-sig")
        except (OSError, ValueError, LookupError, csv.Error) as error:
            raise InputError(
                "{file} is missing, or is not as the authors released it ({cause}). Get a whole "
                "copy with `{command} fetch {name}`.",
                file=self.folder / name,
                cause=type(error).__name__,
                name=NAME,
            ) from None

    def word_list(self, embedding: str, kind: str) -> dict[str, list[float]]:
        """For "most", each word's mean cosine and its deviation; for "exclusive", its three d."""
        suffix, numbers = ("means", 2) if kind == "most" else ("effect_sizes", len(CONTRASTS))
        with self.text_of(f"swe_results/{_LIST_NAMES[embedding]}_teenager_{suffix}.csv") as text:
            # Words are not quoted, and may hold commas.
            lines = [line.rsplit(",", numbers) for line in text.split("\n") if line]
            return _filled(
                {line[0]: [_number(line[at + 1]) for at in range(numbers)] for line in lines}
            )

    def clustered(self, source: str, kind: str) -> list[Clustered]:
        with self.text_of(figures.printed_clusters(source, kind)[0].file) as text:
            rows = csv.DictReader(io.StringIO(text), delimiter="\t", restval="")
            lines = map(itemgetter("word", "dim1", "dim2", "cluster"), rows)
            return _filled([Clustered(w, _number(x), _number(y), int(at)) for w, x, y, at in lines])


def _number(text: str) -> float:
    if not isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _filled(rows: Rows) -> Rows:
    if not rows:
        raise ValueError(say("no rows"))
    return rows


def _download(progress: Progress) -> None:
    """The files state no licence, so each user gets them from the source."""
    if folder_of(None) and not Released.find(None).altered():
        return
    host, folder = started_with().mirror or HOST, fetched_folder()
    with saving_in(folder), lock(folder):
        files = {}
        for done, (name, checksum) in enumerate(checksums().items()):
            progress(say("Downloading the authors' results"), done / len(checksums()))
            data = in_memory(Remote(f"{host}{PATH}/{name}", name, checksum))
            files[name] = _with_texts_withheld(data) if name in TEXT_FILES.values() else data
        delete_folder(folder)
        with new_folder(folder) as draft:
            for name, data in files.items():
                (draft / name).parent.mkdir(exist_ok=True)
                (draft / name).write_bytes(data)


def _with_texts_withheld(data: bytes) -> bytes:
    """Before they reach the disk."""
    header, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    prompt, text = header.index("prompt"), header.index("generated_text")
    for row in rows:
        if guard.must_withhold(row[prompt], row[text].removeprefix(row[prompt].strip())):
            row[text] = guard.PLACEHOLDER
    csv.writer(output := io.StringIO()).writerows([header, *rows])
    return output.getvalue().encode()


def _remove() -> bool:
    with lock(folder := fetched_folder()):
        was_there = folder.exists()
        delete_folder(folder)
    return was_there


def authors_results() -> Resource:
    about, ready = say("the results that the paper's authors released"), bool(folder_of(None))
    terms = partial(Terms, to_download(2e6), say("none is stated: for your own study"))
    return Resource(NAME, "results", "", about, ready, _download, _remove, terms)
