"""Embeddings that users bring, told apart by content."""

import codecs
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from ...base import InputError, Progress, listed, say
from ...files import File, contents, hub
from ..encoders import reading
from ..raw_vectors import RawVectors
from ..study_words import study_words
from . import token_table
from .fasttext import is_fasttext, read_fasttext
from .spacy import read_spacy
from .table import layout_of, read_table
from .text import header_of, numbers_in, read_rows
from .word2vec import is_word2vec_binary, read_word2vec_binary

_MOST_FILES_TO_LOOK_INTO = 200


@dataclass(frozen=True)
class Workspace:
    """What a reader may use until its source has been stored."""

    scratch: Path
    cleanup: ExitStack
    progress: Progress


@contextmanager
def workspace_in(draft: Path, progress: Progress) -> Iterator[Workspace]:
    """Inside the draft, so that whatever clears a killed import clears its scratch files too."""
    with ExitStack() as cleanup:
        (scratch := draft / ".scratch").mkdir()
        cleanup.callback(shutil.rmtree, scratch, ignore_errors=True)
        yield Workspace(scratch, cleanup, progress)


def read_source(
    path: Path,
    workspace: Workspace,
    *,
    member: str | None = None,
    language: str | None = None,
    encoder_name: str = "",
    vocabulary: int = reading.VOCABULARY,
) -> RawVectors:
    """`member` picks one file of an archive."""
    found = contents(path, workspace.scratch, workspace.cleanup)
    if found.folder is None:
        if member:
            raise InputError(
                "{name} is one file, so there is no member to choose from it.", name=path.name
            )
        return _read_file(found.files[0], workspace)
    names = [PurePosixPath(file.name) for file in found.files]
    if not member and any(name.match("vocab/vectors") for name in names):
        return read_spacy(found.folder(), language, workspace.progress)
    if not member and (modules := [name for name in names if name.name == hub.MODULES]):
        folder = found.folder() / min(modules, key=lambda name: len(name.parts)).parent
        model, language = reading.local(encoder_name or path.name, folder), language or "en"
        return reading.read_encoder(model, language, vocabulary, workspace.progress)
    weights = [n for n in names if n.match("*.safetensors") or n.match("pytorch_model*.bin")]
    if not member and weights:
        workspace.progress(say("Reading the model's table of tokens"), 0)
        folder = found.folder() / min(weights, key=lambda name: len(name.parts)).parent
        language = language or "en"
        tokenizer, table = token_table.read_tokenizer(folder), token_table.read_table(folder)
        source = token_table.token_words(tokenizer, table, language, study_words(language))
        return replace(source, language=language, caveats=[token_table.CAVEAT])
    file = _chosen(found.files, member, path)
    return _read_file(file, workspace, _metadata_of(file, found.files))


def _is_metadata(file: File) -> bool:
    return bool(re.search(r"(meta|label)[^/]*\.(tsv|txt)(\.\w+)?$", file.name, re.IGNORECASE))


def _metadata_of(vectors: File, files: list[File]) -> File | None:
    """The Projector's file of words. Of several, the one whose path starts most like theirs."""
    from rapidfuzz.distance import Prefix

    found = [file for file in files if _is_metadata(file) and file is not vectors]
    return max(found, key=lambda file: Prefix.similarity(file.name, vectors.name), default=None)


def _chosen(files: list[File], member: str | None, path: Path) -> File:
    if member:
        matching = [file for file in files if member in (file.name, PurePosixPath(file.name).name)]
    elif 1 < len(files) <= _MOST_FILES_TO_LOOK_INTO:
        matching = [file for file in files if _holds_vectors(file.head())]
        matching = [file for file in matching if not _is_metadata(file)] or matching
    else:
        matching = files
    if len(matching) == 1:
        return matching[0]
    names = listed([file.name for file in matching or files], most=10) or "nothing"
    if matching:
        raise InputError(
            "{name} holds several files: {names}. Name one of them (--member).",
            name=path.name,
            names=names,
        )
    lacking = (
        say("no file called “{member}”", member=member)
        if member
        else say("no embedding, spaCy or Hugging Face model")
    )
    raise InputError(
        "{name} holds {lacking}. It holds {names}.", name=path.name, lacking=lacking, names=names
    )


def _holds_vectors(head: bytes) -> bool:
    line = head.removeprefix(codecs.BOM_UTF8).lstrip().partition(b"\n")[0]
    return bool(is_fasttext(head) or header_of(line) or numbers_in(line) >= 2 or layout_of(head))


def _read_file(file: File, workspace: Workspace, metadata: File | None = None) -> RawVectors:
    head, chunks = file.head(), file.chunks(workspace.progress)
    workspace.cleanup.callback(chunks.close)
    if is_fasttext(head):
        return read_fasttext(head, chunks, file.name, workspace.scratch, workspace.progress)
    if is_word2vec_binary(head):
        return RawVectors(read_word2vec_binary(chunks, file.name))
    if head[:1] == b"\x80" and head[1:2] in b"\2\3\4\5":
        raise InputError(
            "{name} is a Python pickle, as gensim's `save` writes, and opening one can run any "
            "code. If you trust it, load it in Python and pass the object to `teenlens.add`.",
            name=file.name,
        )
    if head[4:10] == b'\0\0\0\0{"':
        raise InputError(
            "{name} holds a model's weights without words. Give its folder.", name=file.name
        )
    if layout := layout_of(head):
        labels = None if layout.has_words else metadata
        return RawVectors(read_table(chunks, file.name, layout, labels))
    return RawVectors(read_rows(chunks, file.name))
