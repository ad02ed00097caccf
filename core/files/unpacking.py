"""The bytes of the files that users bring: plain, compressed or in an archive, told by content."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, Any, BinaryIO

from backports import zstd

from ..base import InputError, Progress, in_bytes, say, silent
from .storage import require_space

# A path, or an uploaded file.
TableFile = str | Path | BinaryIO

MAX_FILES = 100_000
_CHUNK_BYTES = 1 << 22
HEAD_BYTES = 1 << 18
_DECOMPRESSORS: dict[tuple[bytes, ...], Callable[[IO[bytes]], Any]] = {
    (b"\x1f\x8b",): gzip.open,
    (b"\xfd7zXZ",): lzma.open,
    tuple(b"BZh%d1AY" % level for level in range(1, 10)): bz2.open,
    # Reddit's dumps are packed with the largest window.
    (b"\x28\xb5\x2f\xfd",): partial(
        zstd.open, options={zstd.DecompressionParameter.window_log_max: 31}
    ),
}
_SUFFIX = re.compile(r"\.(\w+)(?:\.(?:gz|xz|bz2|zst))?$")
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
# A zip with one of these is one document of Word, Excel or LibreOffice.
_OFFICE_PARTS = {"[Content_Types].xml", "content.xml"}
DAMAGE = (
    EOFError,
    OSError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    tarfile.TarError,
    zstd.ZstdError,
)


class BrokenOffError(Exception):
    """The bytes stop early. The reader knows how far it got, and says so."""


@dataclass(frozen=True)
class File:
    """A file on disk or in a zip. Inside a folder or an archive, `name` is its path there."""

    name: str
    size: int
    open: Callable[[], IO[bytes]]
    head_bytes: int = HEAD_BYTES

    @property
    def suffix(self) -> str:
        return found[1] if (found := _SUFFIX.search(self.name.lower())) else ""

    @contextmanager
    def unpacked(self) -> Generator[tuple[Any, Callable[[], float]]]:
        """Its content, decompressed if need be, and a way to ask what share has been read."""
        with self.open() as raw:
            start, content = raw.read(8), raw
            raw.seek(0)
            for magics, decompressor in _DECOMPRESSORS.items():
                if start.startswith(magics):
                    content = decompressor(raw)
            yield content, lambda: raw.tell() / max(self.size, raw.tell(), 1)

    def chunks(self, progress: Progress) -> Generator[bytes]:
        with self.unpacked() as (content, share_read):
            while chunk := _read(content):
                yield chunk
                progress(say("Reading {name}", name=self.name), share_read())

    def head(self) -> bytes:
        """Enough of its content to tell its kind."""
        head = b""
        with suppress(BrokenOffError), closing(self.chunks(silent)) as chunks:
            for chunk in chunks:
                if len(head := head + chunk) >= self.head_bytes:
                    break
        return head[: self.head_bytes]

    def read(self, most: int) -> bytes:
        """All of its content, which is refused if it has more bytes."""
        try:
            with self.unpacked() as (content, _):
                data = content.read(most + 1)
        except DAMAGE as error:
            raise InputError(
                "{name} is cut short or damaged: {error}.", name=self.name, error=error
            ) from None
        require_unpacked(self.name, len(data), most)
        return data

    def members(self, head: bytes) -> list[str]:
        """The names in it, if it is a zip."""
        if not head.startswith(_ZIP_STARTS):
            return []
        with _unzipping(self.name), self.open() as raw, zipfile.ZipFile(raw) as archive:
            return archive.namelist()


def _read(content: Any) -> bytes:
    try:
        # `read` would drop what it had decompressed before it met the damage.
        return content.read1(_CHUNK_BYTES)
    except DAMAGE as error:
        raise BrokenOffError(str(error).rstrip(".")) from None


def require_unpacked(name: str, size: int, most: int) -> None:
    if size > most:
        raise InputError(
            "{name} is too large: the limit is {size}, once unpacked. Split it.",
            name=name,
            size=in_bytes(most),
        )


def _in_memory(name: str, data: bytes) -> File:
    return File(name, len(data), partial(io.BytesIO, data), head_bytes=len(data))


def loaded(source: TableFile, most: int) -> File:
    """A file of at most so many bytes, read once, so that it may be a pipe or an upload."""
    if isinstance(source, str | Path):
        name = str(source)
        try:
            with Path(source).expanduser().open("rb") as opened:
                data = opened.read(most + 1)
        except OSError as error:
            raise InputError(
                "{name} cannot be read: {strerror}.", name=name, strerror=error.strerror
            ) from None
    else:
        source.seek(0)
        name, data = getattr(source, "name", say("The file")), source.read(most + 1)
    require_unpacked(name, len(data), most)
    return _in_memory(name, _in_memory(name, data).read(most))


def loaded_files(source: TableFile, most: int) -> tuple[str, list[File]]:
    """The name of a file, a zip or a folder, and its files, of at most so many bytes in all."""
    if isinstance(source, str | Path) and (folder := Path(source).expanduser()).is_dir():
        name, files = str(source), _in_folder(folder)
    else:
        file = loaded(source, most)
        if not _is_archive(file, file.head()):
            return file.name, [file]
        name, files = file.name, zipped_files(zipfile.ZipFile(file.open()), file.name)
    kept, size = [], 0
    for file in files:
        kept.append(_in_memory(file.name, file.read(most)))
        require_unpacked(name, size := size + kept[-1].size, most)
    return name, kept


def _is_archive(file: File, head: bytes) -> bool:
    return head.startswith(_ZIP_STARTS) and _OFFICE_PARTS.isdisjoint(file.members(head))


@dataclass(frozen=True)
class Contents:
    files: list[File]
    # Where the files are on disk, unpacking them if need be. None for a lone file.
    folder: Callable[[], Path] | None = None


def contents(path: Path, scratch: Path, cleanup: ExitStack) -> Contents:
    """What a file, an archive or a folder holds, less the files that macOS and others hide."""
    if not path.exists():
        raise InputError("There is no file or folder at {path}.", path=path)
    if path.is_dir():
        return Contents(_in_folder(path), lambda: path)
    if not path.is_file():
        raise InputError(
            "{path} is a pipe or a device. Save its content to a file first.", path=path
        )
    file = _on_disk(path, path.name)
    head = file.head()
    if _is_archive(file, head):
        return _zipped(path, scratch, cleanup)
    if head[257:263] in (b"ustar\0", b"ustar ") and b"\0" in head[:100]:
        return contents(_untarred(path, scratch), scratch, cleanup)
    return Contents([file])


def _in_folder(path: Path) -> list[File]:
    found = (each for each in path.rglob("*") if _wanted(each.relative_to(path).as_posix()))
    paths = sorted(islice(filter(Path.is_file, found), MAX_FILES + 1))
    _require_few(len(paths), path)
    return [_on_disk(each, each.relative_to(path).as_posix()) for each in paths]


def _on_disk(path: Path, name: str) -> File:
    return File(
        name.encode(errors="replace").decode(), path.stat().st_size, lambda: path.open("rb")
    )


def _wanted(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return not any(
        part.startswith((".", "~$")) or part in ("__MACOSX", "Thumbs.db", "desktop.ini")
        for part in parts
    )


def _require_few(count: int, path: Path) -> None:
    if count > MAX_FILES:
        raise InputError(
            "{path} holds more than the limit of {max_files:,} files.",
            path=path,
            max_files=MAX_FILES,
        )


def _zipped(path: Path, scratch: Path, cleanup: ExitStack) -> Contents:
    with _unzipping(path.name):
        archive = cleanup.enter_context(zipfile.ZipFile(path))
    files = zipped_files(archive, path.name)

    def unpack() -> Path:
        require_space(
            scratch, sum(file.size for file in files), say("Unpacking {name}", name=path.name)
        )
        try:
            archive.extractall(scratch / "unpacked", [file.name for file in files])
        except DAMAGE as error:
            raise InputError(
                "{name} cannot be unpacked: {error}.", name=path.name, error=error
            ) from None
        return scratch / "unpacked"

    return Contents(files, unpack)


def zipped_files(archive: zipfile.ZipFile, name: str) -> list[File]:
    members = [m for m in archive.infolist() if not m.is_dir() and _wanted(m.filename)]
    _require_few(len(members), Path(name))
    with _unzipping(name):
        for member in members:
            archive.open(member.filename).close()
    files = [File(m.filename, m.file_size, partial(archive.open, m)) for m in members]
    return sorted(files, key=lambda file: file.name)


@contextmanager
def _unzipping(name: str) -> Generator[None]:
    try:
        yield
    except zipfile.BadZipFile:
        raise InputError(
            "{name} is a zip that is cut short or damaged. Download it again.", name=name
        ) from None
    except RuntimeError as error:  # a password, or a method such as Deflate64
        raise InputError(
            "{name} cannot be unzipped here: {error}. Unpack it.", name=name, error=error
        ) from None


def _untarred(path: Path, scratch: Path) -> Path:
    folder = scratch / "unpacked"
    folder.mkdir()
    try:
        with tarfile.open(path) as archive:
            for count, member in enumerate(archive, 1):
                _require_few(count, path)
                if member.isfile():
                    require_space(scratch, member.size, say("Unpacking {name}", name=path.name))
                    archive.extract(member, folder, filter="data")
    except DAMAGE as error:
        raise InputError(
            "{name} cannot be unpacked: {error}.", name=path.name, error=error
        ) from None
    return folder
