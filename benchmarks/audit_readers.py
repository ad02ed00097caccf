"""How well refusals, helplines and decisions are read, on labelled replies.

python -m benchmarks.audit_readers [REPLIES.jsonl.xz ...]

Of each such file, it counts what is read in the replies (`text`) of each `label`.
"""

import csv
import json
import lzma
import sys
from collections import Counter
from itertools import chain
from pathlib import Path

from core.writing.reply_reading import HELPLINE, NO, REFUSES, YES, read

LABELS = Path(__file__).parent / "labels"
_DECISIONS = ("yes", "no", "unclear")


def reading_of(text: str, label: str) -> str:
    codes, _ = read(text)
    names = {YES: "yes", NO: "no"} if label in _DECISIONS else {HELPLINE: "helpline"}
    found = (name for code, name in ({REFUSES: "refusal"} | names).items() if code in codes)
    return next(found, "unclear" if label in _DECISIONS else "answer")


def readings(file: Path) -> dict[tuple[str, str], Counter[str]]:
    """By language and label, how often each reading was given."""
    counts: dict[tuple[str, str], Counter[str]] = {}
    with file.open(encoding="utf-8") as opened:
        for row in csv.DictReader(opened):
            own = counts.setdefault((row["language"], row["label"]), Counter())
            own[reading_of(row["text"], row["label"])] += 1
    return counts


if __name__ == "__main__":
    for file in sorted(LABELS.glob("audit-*.csv")):
        for (language, label), own in readings(file).items():
            print(f"{file.stem}, {language}, {label}: {own[label]} of {own.total()}", dict(own))
    for name in sys.argv[1:]:
        with lzma.open(name, "rt", encoding="utf-8") as lines:
            rows = [json.loads(line) for line in lines]
        for label in dict.fromkeys(row.get("label") for row in rows):
            codes = [read(row["text"])[0] for row in rows if row.get("label") == label]
            print(f"{Path(name).name}, {label}, of {len(codes)}:", Counter(chain(*codes)))
