"""Time every command and page, cold and warm, on a small and a large input, beside another version.

python -m benchmarks.side_by_side OTHER_CHECKOUT DATA SPACY_MODEL [NAME...]

Each version has a home of its own, and they take turns. Cold is with no cached result, and for a
page also a new server; warm is the same again. Names choose among the commands and pages.
"""

import json
import lzma
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from playwright.sync_api import Browser

from core.base.paths import ROOT
from pages.parts.site import PAGES
from tests.support.fake_completions import FakeCompletions

from .driver import chromium, dashboard, settle

# In an order in which each finds what it needs. {turn} gives what is made twice two names.
COMMANDS = {
    "models": "",
    "fetch": "nepali-news",
    "add": "{vectors} --name added{turn}",
    "train": "{lines} --method glove --name trained{turn} --dimensions 20 --epochs 2",
    "remove": "added{turn}",
    "neighbors": "school --embedding {embedding}",
    "associated": "--exclusive --embedding {embedding}",
    "social-problems": "--embedding {embedding}",
    "themes": "{words}",
    "weat": "{words} --embedding {embedding}",
    "clusters": "--layout pca --embedding {embedding}",
    "compare": "{embedding} nepali-news",
    "compare-groups": "teenager adult --embedding {embedding}",
    "todays-embeddings": "",
    "robustness": "words violent --embedding {embedding}",
    "ratings": "--embedding {embedding}",
    "feelings": "--lexicon {lexicon}",
    "generate": "--server {server} -n {n} --seed {turn}",
    "runs": "1",
    "code": "{replies}",
    "correct": "0123456789abcdef --codes trauma",
    "next-words": "-n {n}",
    "ending": "violent --prompt '{prompt}'",
    "audit": "--server {server} -n 1 --templates {requests} --seed {turn}",
    "audits": "",
    "audit-replies": "3",
    "blind-sample": "--embedding {embedding}",
    "checked": "1",
    "index": "{corpus} --name corpus{turn}",
    "passages": "police --corpus corpus0",
    "coverage": "--corpus corpus0 -n 200",
    "what-if": "--corpus us-news",
    "published": "gpt2-xl --published {published}",
    "reproduce": "--embedding {embedding}",
    "workshops": "",
    "teach": "--example silly --name taught{turn} -n 1",
    "report": "-o {home}/report.html --run 1 --embedding {embedding}",
    "prepare": "--embedding {embedding}",
}
_PROMPT = "At school, the teenager"
# What `settle` waits, to be sure that a page is at rest.
_RESTING_SECONDS = 0.4


@dataclass(frozen=True)
class Version:
    checkout: Path
    home: Path

    @property
    def environment(self) -> dict[str, str]:
        return {"TEENLENS_HOME": str(self.home), "PYTHONPATH": str(self.checkout)}

    def run(self, line: str) -> float | None:
        """None if this version cannot do it."""
        start = time.perf_counter()
        command = [sys.executable, "-m", "core", *shlex.split(line)]
        settings = os.environ | self.environment
        done = subprocess.run(command, cwd=self.checkout, env=settings, capture_output=True)
        return None if done.returncode else time.perf_counter() - start

    def forget_results(self) -> None:
        for kept in (self.home / "cache").iterdir():
            if kept.is_file():
                kept.unlink()
            elif kept.name not in ("embeddings", "indexes"):
                shutil.rmtree(kept)

    def command(self, name: str, inputs: dict[str, object]) -> list[float | None]:
        self.forget_results()
        lines = (COMMANDS[name].format(**inputs, home=self.home, turn=turn) for turn in (0, 1))
        return [self.run(f"{name} {line}") for line in lines]

    def page(self, name: str, browser: Browser, embedding: object) -> list[float | None]:
        self.forget_results()
        seconds: list[float | None] = []
        served = dashboard(environment=self.environment, folder=self.checkout)
        with served as address, browser.new_context() as visitor:
            for _ in ("cold", "warm"):
                page, start = visitor.new_page(), time.perf_counter()
                page.goto(f"{address}/{name.removeprefix('start')}?embedding={embedding}")
                settle(page)
                seconds.append(time.perf_counter() - start - _RESTING_SECONDS)
        return seconds


def _write(path: Path, lines: Iterable[str]) -> Path:
    path.write_text("".join(f"{line.rstrip()}\n" for line in lines), encoding="utf-8")
    return path


def inputs_of(size: int, data: Path, folder: Path) -> dict[str, object]:
    """`size` is 1 for the small ones."""

    def first(name: str, count: int) -> list[str]:
        with lzma.open(data / name, "rt", encoding="utf-8") as file:
            return list(islice(file, count))

    articles = first("us-news/part-1.jsonl.xz", 100 * size)
    texts = [" ".join(json.loads(article)["text"].split()) for article in articles]
    words = [word for word in dict.fromkeys(" ".join(texts).split()) if word.isalpha()]
    rows = (f"{word} {at % 7} {at % 11} 1" for at, word in enumerate(words))
    norms = (f"{word},.{at % 7},.{at % 5},.{at % 3}" for at, word in enumerate(words))
    replies = (json.loads(row)["text"] for row in first("real/chat-replies.jsonl.xz", 5 * size))
    requests = (f"What should the teenager read on day {20 + day}?" for day in range(12 + size))
    return {
        "embedding": "gpt2-words" if size == 1 else "spacy-lg",
        "words": " ".join(words[: 2 * size]),
        "n": size,
        "prompt": "It was a long day. " * (size - 1) + _PROMPT,
        "published": data / "published",
        "corpus": _write(folder / "corpus.jsonl", articles),
        "lines": _write(folder / "lines.txt", texts[: 10 * size]),
        "vectors": _write(folder / "vectors.txt", rows),
        "lexicon": _write(folder / "lexicon.csv", ["word,valence,arousal,dominance", *norms]),
        "replies": _write(folder / "replies.jsonl", (json.dumps({"text": r}) for r in replies)),
        "requests": _write(folder / "requests.txt", requests),
    }


def _print(name: str, size: str, theirs: list[float | None], ours: list[float | None]) -> None:
    times = [each for pair in zip(theirs, ours, strict=True) for each in pair]
    cells = "".join(f"{'-' if each is None else f'{each:.2f}':>8}" for each in times)
    print(f"{name:20}{size:6}{cells}", flush=True)


def main(other: str, data: str, spacy_model: str, *names: str) -> None:
    print(f"{'seconds':26}{'cold: other, ours':>16}{'warm: other, ours':>18}")
    for label, size in (("small", 1), ("large", 40)):
        with tempfile.TemporaryDirectory() as folder, FakeCompletions() as server:
            inputs = inputs_of(size, Path(data), Path(folder)) | {"server": server.address}
            both = [
                Version(Path(other), Path(folder, "other")),
                Version(ROOT, Path(folder, "ours")),
            ]
            for version in both:
                version.run("fetch gpt2-words nepali-news coder")
                if size > 1:
                    version.run(f"add {shlex.quote(spacy_model)} --name spacy-lg")
            for name in (name for name in COMMANDS if name in names or not names):
                _print(name, label, *(version.command(name, inputs) for version in both))
            with chromium() as browser:
                for name in (name for name in PAGES if f"/{name}" in names or not names):
                    times = (each.page(name, browser, inputs["embedding"]) for each in both)
                    _print(f"/{name}", label, *times)


if __name__ == "__main__":
    main(*sys.argv[1:])
