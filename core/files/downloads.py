"""The one way in which a file arrives: resumed, checked and reported. pooch cannot resume."""

import hashlib
import io
import re
import shutil
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any

from ..base import Progress, UnavailableError, in_bytes, joined, say, silent
from . import web
from .storage import fingerprint, require_space, saving_in

MOST_IN_MEMORY = 10_000_000
_TRIES_WITHOUT_GAIN = 3
_WEB_PAGE = re.compile(rb"\s*<(!doctype|html)", re.IGNORECASE)
_ARCHIVE_STARTS = {".zip": b"PK", ".gz": b"\x1f\x8b"}


@dataclass(frozen=True)
class Remote:
    url: str
    # What messages call it.
    name: str
    # Its SHA-256.
    checksum: str | None = None
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    # The disk space to insist on for each byte of it, which covers what is made from it.
    room_a_byte: float = 1
    # Where it is known beforehand.
    size: int = 0

    @property
    def filename(self) -> str:
        return self.url.rpartition("/")[2]

    def path_in(self, folder: Path) -> Path:
        """A place of its own, as two remotes may have packed the same content differently."""
        return folder / fingerprint(self.checksum or self.filename) / self.filename


def download(remotes: Sequence[Remote], folder: Path, progress: Progress) -> Path:
    """The file of the first remote that gives it. Hold `lock(folder)`.

    What has arrived stays in `folder`, where a later call goes on from it.
    """
    failures = []
    for remote in sorted(remotes, key=lambda each: -bytes_in(each.path_in(folder).parent)):
        try:
            if not (path := remote.path_in(folder)).exists():
                with saving_in(folder), _part_of(path) as part:
                    for _ in _arrivals(remote, part, path.parent, progress):
                        pass
                Path(part.name).rename(path)
            return path
        except UnavailableError as error:
            failures.append(error.args[0])
    if held := bytes_in(folder):
        failures.append(
            say("The {held} so far are kept: fetch it again to go on.", held=in_bytes(held))
        )
    else:
        shutil.rmtree(folder, ignore_errors=True)
    raise UnavailableError(joined(dict.fromkeys(failures)))


def stream(remote: Remote, folder: Path) -> Generator[bytes]:
    """As `download`, for a reader that may stop before the end."""
    path = remote.path_in(folder)
    with _part_of(path) as part, Path(part.name).open("rb") as reader:
        for _ in chain([None], _arrivals(remote, part, path.parent, silent)):
            yield from iter(partial(reader.read, 1 << 18), b"")


def in_memory(remote: Remote) -> bytes:
    """A small file, which must not reach the disk as it is."""
    for _ in _arrivals(remote, file := io.BytesIO(), None, silent):
        if file.tell() > MOST_IN_MEMORY:
            raise web.something_else(remote.name)
    return file.getvalue()


def bytes_in(folder: Path) -> int:
    with suppress(FileNotFoundError):  # a download has just ended
        return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    return 0


def _part_of(path: Path) -> IO[bytes]:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f"{path.name}.part").open("a+b")


def _arrivals(remote: Remote, file: Any, place: Path | None, progress: Progress) -> Iterator[None]:
    """Add the rest to `file`, which is in `place` or in memory, pausing after each piece."""
    from httpx2 import TransportError

    furthest, fruitless = file.tell(), 0
    while True:
        with suppress(TransportError):
            if (yield from _rest(remote, file, place, progress)):
                break
        fruitless = 0 if file.tell() > furthest else fruitless + 1
        furthest = max(furthest, file.tell())
        if fruitless >= _TRIES_WITHOUT_GAIN:
            raise UnavailableError(
                "{name} cannot be downloaded: the connection broke off.", name=remote.name
            )
    if remote.checksum:
        progress(say("Checking {name}", name=remote.name), 1)
        _check(remote, file)


def _rest(
    remote: Remote, file: Any, place: Path | None, progress: Progress
) -> Generator[None, None, bool]:
    """One try, which says whether the file is then whole."""
    name, held = remote.name, file.tell()
    # Without a checksum, only the server can tell that the file has changed meanwhile.
    version = place / "version" if place and not remote.checksum else None
    known = version.read_text() if version and version.exists() else ""
    headers = {**remote.headers, "Accept-Encoding": "identity"}
    if held:
        headers |= {"Range": f"bytes={held}-"} | ({"If-Range": known} if known else {})
    request = partial(web.get, remote.url, headers)
    with closing(web.answer(request, remote.url, name, was_reached=held > 0)) as reply:
        if reply.status_code == 416 and reply.headers.get("Content-Range") == f"bytes */{held}":
            return True
        start, total = _extent(reply)
        if reply.status_code == 416 or start not in (0, held):
            file.truncate(file.seek(0))
            return False
        chunks = reply.iter_raw()
        first = next(chunks, b"")
        # Before the file is touched: a network's sign-in page must not replace what has arrived.
        expected = _ARCHIVE_STARTS.get(Path(remote.url).suffix, b"")
        if not start and (_WEB_PAGE.match(first) or first[:1] != (expected or first)[:1]):
            raise web.something_else(name)
        if place:
            require_space(place, total * remote.room_a_byte - held, name)
        if version:
            tag = reply.headers.get("ETag", "W/")
            # If-Range does not take a weak tag.
            version.write_text(reply.headers.get("Last-Modified", "") if "W/" in tag[:2] else tag)
        file.truncate(file.seek(start))
        of_all = say(" of {total}", total=in_bytes(total)) if total else ""
        for chunk in chain([first], chunks):
            file.write(chunk)
            file.flush()
            so_far = in_bytes(file.tell())
            step = say(
                "Downloading {name}: {so_far}{of_all}", name=name, so_far=so_far, of_all=of_all
            )
            progress(step, file.tell() / total if total else 0)
            yield
    return file.tell() >= total


def _extent(reply: Any) -> tuple[int, int]:
    """The first byte, 0 if the server ignored the range; and the file's size, 0 if it is unsaid."""
    found = re.fullmatch(r"bytes (\d+)-\d+/(\d+)", reply.headers.get("Content-Range", ""))
    if found and reply.status_code == 206:
        return int(found[1]), int(found[2])
    return 0, int(reply.headers.get("Content-Length", 0))


def _check(remote: Remote, file: Any) -> None:
    file.seek(0)
    if (found := hashlib.file_digest(file, "sha256").hexdigest()) != remote.checksum:
        file.truncate(file.seek(0))
        raise UnavailableError(
            "{name} cannot be downloaded: what arrived has the SHA-256 {found}, not the published "
            "{checksum}. It was damaged or changed on the way, and is deleted.",
            name=remote.name,
            found=found,
            checksum=remote.checksum,
        )
