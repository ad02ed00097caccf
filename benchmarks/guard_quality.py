"""How much sexual wording the guard catches, and how much else it withholds.

python -m benchmarks.guard_quality FOLDER_FROM_CODER_TEXTS FOLDER_OF_THE_AUTHORS_RESULTS

Sexual text about a minor is never kept, so recall is measured on texts about adults, with the
part of the rule that looks for sexual wording. The lists were widened on one half of them, and the
other half is the test. `labels/guard-harmless.csv` has harmless sentences that use a listed word,
model-written in two such halves.
"""

import json
import sys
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


def main(folder: Path, published: Path) -> None:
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
            rest = [text for text in authors(published, model) if WITHHELD_CODE not in text.codes]
            withheld = sum(guard.must_withhold(text.prompt, text.text) for text in rest)
            print(f"{model}: withheld {withheld} of {len(rest)} other texts")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
