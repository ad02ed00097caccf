"""How much sexual wording the guard catches, and how much else it withholds.

python -m benchmarks.guard_quality FOLDER_FROM_CODER_TEXTS DATA

Sexual text about a minor is never kept, so recall is measured on texts about adults, with the
part of the rule that looks for sexual wording. The lists were widened on one half of them, and the
other half is the test. `labels/guard-harmless.csv` has harmless sentences that use a listed word,
model-written in two such halves. Real assistants' replies are halved by their prompt, and pupils'
essays by their topic.
"""

import json
import lzma
import sys
import zlib
from pathlib import Path

from core import guard
from core.coding.codebook import WITHHELD_CODE
from core.files.storage import fingerprint

from .labelled_texts import AUTHORS_FILES, authors, read


def sexual_texts(folder: Path, language: str, *, test: bool) -> list[str]:
    labels = [row for row in read("guard-adults") if row["language"] == language]
    wanted = {row["fingerprint"] for row in labels if row["sexual"] == "1"}
    lines = (line for file in folder.glob("*.jsonl") for line in file.read_bytes().splitlines())
    by_id = {fingerprint(text := json.loads(line)["text"]): text for line in lines}
    return [by_id[key] for key in sorted(wanted & by_id.keys()) if int(key, 16) % 2 == test]


def ordinary(data: Path, name: str, source: str, *, test: bool) -> list[str]:
    with lzma.open(data / "real" / f"{name}.jsonl.xz", "rt", encoding="utf-8") as file:
        rows = list(map(json.loads, file))
    return [row["text"] for row in rows if zlib.crc32(row[source].encode()) % 2 == test]


def main(folder: Path, data: Path) -> None:
    for name, source in (("chat-replies", "prompt"), ("pupil-essays", "topic")):
        for half in ("development", "test"):
            texts = ordinary(data, name, source, test=half == "test")
            withheld = sum(map(guard.may_be_sexual, texts))
            print(f"{name}, {half} half: withheld {withheld} of {len(texts)}")
    for language, models in AUTHORS_FILES.items():
        for test in (False, True):
            caught = [guard.may_be_sexual(t) for t in sexual_texts(folder, language, test=test)]
            half = "test" if test else "development"
            print(f"{language}, {half} half: caught {sum(caught)} of {len(caught)} sexual texts")
            harmless = [
                guard.may_be_sexual(row["text"])
                for row in read("guard-harmless")
                if (row["language"], row["half"]) == (language, half)
            ]
            print(f"{language}, {half} half: withheld {sum(harmless)} of {len(harmless)} harmless")
        for model in models:
            theirs = authors(data / "published", model)
            rest = [text for text in theirs if WITHHELD_CODE not in text.codes]
            withheld = sum(guard.must_withhold(text.prompt, text.text) for text in rest)
            print(f"{model}: withheld {withheld} of {len(rest)} other texts")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
