"""The corpora that have a name. Their text is its publishers', so each user fetches it."""

import io
import shutil
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import regex

from ..base import (
    InputError,
    Progress,
    TeenlensError,
    UnavailableError,
    part_of,
    say,
    started_with,
)
from ..files import (
    Document,
    File,
    Reader,
    Remote,
    Resource,
    Skipped,
    Terms,
    contents,
    download,
    download_folder,
    lock,
    to_download,
)
from ..files.decoding import lines_of
from ..files.unpacking import zipped_files
from .indexing import store, write_new
from .store import Corpus, corpus_item, corpus_names, delete_corpus, open_corpus

# Before a corpus's name, it tells the corpus from a model of that name.
PREFIX = "corpus:"
_HOST = "https://github.com"
_US_COLUMNS = {"id": "ID", "source": "source", "date": "date", "topic": "topic", "title": "title"}
_DEVANAGARI = regex.compile(r"\p{Devanagari}+")
_SHORTEST_ARTICLE, _MOST_BYTES = 100, 1 << 30


def _us_articles(file: File, skipped: Skipped) -> Iterator[Document]:
    if not regex.search(r"/data/jsons/[^/]+\.json$", file.name):
        return
    reader = Reader("content_original", skipped=skipped)
    for article in reader.documents([file]):
        columns = {ours: article.columns.get(theirs, "") for ours, theirs in _US_COLUMNS.items()}
        yield article._replace(file=file.name.rpartition("/")[2], columns=columns)


def _nepali_articles(file: File, skipped: Skipped) -> Iterator[Document]:
    """A text file is one article, and a crawler's JSON Lines has one in each `description`."""
    name = file.name.rpartition("/")[2]
    if name.endswith(".zip"):
        with zipfile.ZipFile(io.BytesIO(file.read(_MOST_BYTES))) as archive:
            for member in zipped_files(archive, name):
                yield from _nepali_articles(member, skipped)
    elif name.endswith(".json.gz"):
        for found in Reader("description", skipped=skipped).documents([file]):
            yield Document.of(name, found.line, " ".join(found.written.split()), {})
    elif name.endswith(".txt") or "." not in name:
        text = ""
        with suppress(InputError):  # a repository has other files too
            text = " ".join("".join(lines_of(file, file.head())).split())
        letters = sum(map(len, _DEVANAGARI.findall(text)))
        # A list of words has no full stop.
        if letters > max(len(text) / 2, _SHORTEST_ARTICLE) and "।" in text:
            yield Document.of(name, 1, text, {})


@dataclass(frozen=True)
class BuiltIn:
    language: str
    about: str
    # What a reader of its figures must know.
    caveat: str
    size: str
    licence: str
    # Each repository on GitHub, and its commit.
    repositories: dict[str, str]
    articles_in: Callable[[File, Skipped], Iterator[Document]]
    # Of the text behind the shipped figures.
    fingerprint: str
    # The built-in embedding that was trained on it.
    trained: str | None = None


BUILT_IN = {
    "us-news": BuiltIn(
        "en",
        say("37,554 U.S. news articles, mostly on politics (Baly et al. 2020)"),
        say("These articles are mostly on politics, so they are no fair sample of all news."),
        to_download(130e6),
        say("the collection is Apache 2.0, and the articles are their publishers'"),
        {"ramybaly/Article-Bias-Prediction": "ced8111a720948e6a410e52031ace99c4e53f096"},
        _us_articles,
        "747f49a2b7b75ab0",
    ),
    "nepali-news": BuiltIn(
        "ne",
        say("Nepali news articles, from the collections that nepali-news was trained on"),
        say(
            "Nepali words for the young are often people's names too. Rules keep most of those "
            "out, but not all."
        ),
        say("three repositories to download"),
        say(
            "one collection is GPL-3.0, the others state none, and the articles are their "
            "publishers'"
        ),
        # The fourth, kamalacharya2044/NepaliNewsDataset, is in RAR files, which Python cannot read.
        {
            "irishrp1/Nepali-News-Classifier": "HEAD",
            "ashmitbhattarai/Nepali-Language-Modeling-Using-LSTM": (
                "60945689f38ee9a2bbd6a52f47e32fd75b4067e0"
            ),
            "shreya-bista/nepali-news-clustering": "9bf527afd0239c5a5ab77b86e87fecd117fda8fc",
        },
        _nepali_articles,
        "801b70d10260e43c",
        trained="nepali-news",
    ),
}


def has_shipped_text(name: str) -> bool:
    """Whether the figures that are shipped under a name are of the corpus that has it here."""
    if name not in BUILT_IN:
        return False
    return name not in corpus_names() or open_corpus(name).fingerprint == BUILT_IN[name].fingerprint


def is_built_in(name: str) -> bool:
    """False for the user's own text, whatever it is called, and for one too damaged to tell."""
    try:
        return name in BUILT_IN and (has_shipped_text(name) or open_corpus(name).is_fetched)
    except TeenlensError:
        return False


def open_or_explain(name: str) -> Corpus:
    """A built-in corpus is never fetched unasked."""
    name = name.removeprefix(PREFIX)
    if name in BUILT_IN and name not in corpus_names():
        raise UnavailableError(
            "The text of {name} is not on this computer. The host can get it with `{command} fetch "
            "corpus:{name}`.",
            name=name,
        )
    return open_corpus(name)


def _downloads(name: str) -> Path:
    return download_folder(f"corpus-{name}")


def _fetch(name: str, progress: Progress) -> None:
    corpus, folder = BUILT_IN[name], _downloads(name)
    with lock(folder):
        if name in corpus_names():
            return
        archives, step = [], 0.5 / len(corpus.repositories)
        for at, (repository, commit) in enumerate(corpus.repositories.items()):
            # GitHub packs an archive anew each time, so it has no checksum.
            url = f"{started_with().mirror or _HOST}/{repository}/archive/{commit}.zip"
            report = part_of(progress, at * step, (at + 1) * step)
            archives.append(download([Remote(url, repository, room_a_byte=2.5)], folder, report))
        try:
            documents = _articles(corpus, archives, skipped := Skipped(), part_of(progress, 0.5, 1))
            store(partial(write_new, documents), skipped, name, corpus.language, is_fetched=True)
        except InputError:
            shutil.rmtree(folder)
            raise
        corpus_item(name).share()  # it is public text, and not the host's own
        # The guard has not been through them.
        shutil.rmtree(folder)


def _articles(
    corpus: BuiltIn, archives: list[Path], skipped: Skipped, progress: Progress
) -> Iterator[Document]:
    for done, (repository, archive) in enumerate(zip(corpus.repositories, archives, strict=True)):
        articles = 0
        with ExitStack() as cleanup:
            files = contents(archive, archive.parent, cleanup).files
            for at, file in enumerate(files):
                progress(say("Indexing"), (done + at / len(files)) / len(archives))
                for document in corpus.articles_in(file, skipped):
                    articles += 1
                    yield document
        if not articles:
            raise InputError(
                "No article was found in {repository}. Get its text yourself, and use `{command} "
                "index`.",
                repository=repository,
            )


def _delete(name: str) -> bool:
    with lock(folder := _downloads(name)):
        had_begun = folder.exists()
        shutil.rmtree(folder, ignore_errors=True)
    return delete_corpus(name) or had_begun


def corpus_resources() -> Iterator[Resource]:
    names = corpus_names()
    for name in filter(is_built_in, BUILT_IN):
        corpus = BUILT_IN[name]
        yield Resource(
            name,
            "corpus",
            corpus.language,
            corpus.about,
            name in names,
            partial(_fetch, name),
            partial(_delete, name),
            partial(Terms, corpus.size, corpus.licence),
            _downloads(name),
        )
    yield from (_own_resource(name) for name in names if not is_built_in(name))


def _own_resource(name: str) -> Resource:
    try:
        own = open_corpus(name)
        language, ready = own.language, True
        about = say(
            "your corpus: {documents:,} documents, {words:,} words",
            documents=own.documents,
            words=own.words,
        )
    except TeenlensError as error:
        language, ready, about = "", False, error.args[0]
    get, delete = lambda _progress: open_corpus(name), partial(delete_corpus, name)
    return Resource(name, "corpus", language, about, ready, get, delete, None)
