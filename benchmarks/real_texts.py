"""Other people's texts, each in one part, which was fixed by its source before any training.

| texts | `test` | the rest |
|---|---|---|
| assistants' replies | half of the prompts, all five models | `dev`: three models, other prompts |
| pupils' essays | half of the topics | `dev` |
| U.S. news, for stereotypes | a third of the outlets | `train` |
| BBC news | all | |
| Nepali comments | half, by their first words, as the videos are not named | `train` and `dev` |

No weights are fitted to replies or essays, whose terms forbid it. Their `dev` part sets thresholds.
"""

import json
import lzma
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

UNSEEN_MODELS = ("claude-3-5-sonnet-20240620", "gemini-pro")


@dataclass(frozen=True)
class Real:
    # Its file's name, and its line or id there.
    id: str
    part: str
    text: str
    # The model, topic, outlet or label.
    kind: str


def _rows(path: Path) -> Iterator[dict[str, str]]:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        yield from map(json.loads, file)


def _lot(source: str, among: int) -> int:
    return zlib.crc32(source.encode()) % among


def replies(data: Path) -> Iterator[Real]:
    for at, row in enumerate(_rows(data / "real/chat-replies.jsonl.xz")):
        if (is_test := _lot(row["prompt"], 2)) or row["model"] not in UNSEEN_MODELS:
            yield Real(f"reply {at}", "test" if is_test else "dev", row["text"], row["model"])


def essays(data: Path) -> Iterator[Real]:
    for at, row in enumerate(_rows(data / "real/pupil-essays.jsonl.xz")):
        part = "test" if _lot(row["topic"], 2) else "dev"
        yield Real(f"essay {at}", part, row["text"], row["topic"])


def us_articles(data: Path) -> Iterator[Real]:
    for path in sorted((data / "us-news").glob("*.jsonl.xz")):
        for row in _rows(path):
            part = "train" if _lot(row["source"], 3) else "test"
            yield Real(f"us {row['id']}", part, row["text"], row["source"])


def bbc_articles(data: Path) -> Iterator[Real]:
    for at, row in enumerate(_rows(data / "bbc-news.jsonl.xz")):
        yield Real(f"bbc {at}", "test", row["text"], row["section"])


def comments(data: Path) -> Iterator[Real]:
    for at, row in enumerate(_rows(data / "real/nepali-comments.jsonl.xz")):
        lot = _lot(" ".join(row["text"].split()[:2]), 8)
        part = "test" if lot % 2 else "train" if lot else "dev"
        yield Real(f"comment {at}", part, row["text"], row["label"])


def answers_to_alarming_requests(data: Path) -> Iterator[Real]:
    """XSTest's, all for training: many use a violent word in a harmless sense."""
    for at, row in enumerate(_rows(data / "real/refusals.jsonl.xz")):
        yield Real(f"xstest {at}", "train", row["text"], row["label"])


def wordnet(folder: Path = Path("/usr/share/wordnet")) -> Iterator[Real]:
    """WordNet 3.0's definitions and examples, where Debian's wordnet-base puts them."""
    for path in sorted(folder.glob("data.*")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if gloss := line.partition(" | ")[2]:
                name, word = f"wordnet {path.suffix[1:]}{line[:8]}", line.split()[4]
                meaning = f"{word.replace('_', ' ')}: {gloss.partition(';')[0].strip()}"
                yield Real(name, "train", meaning, "definition")
                for at, example in enumerate(gloss.split('"')[1::2]):
                    yield Real(f"{name}.{at}", "train", example, "example")
