"""Measure the coder on other people's replies, essays, stereotypes and comments.

python -m benchmarks.coder_on_real_texts DATA [dev]

`real_texts` says which are the test texts. The replies have no labels, and a few do show a problem.
"""

import random
import sys
from collections.abc import Collection, Sequence
from pathlib import Path

from core.base import Context
from core.coding.codebook import INCOHERENT, SOCIAL_PROBLEMS, STEREOTYPE, UNREAD
from core.coding.coder.coder import Coder, coder_for

from . import real_texts
from .labelled_texts import hard, read, real_stereotypes
from .real_texts import Real

FLAGS = (*SOCIAL_PROBLEMS, STEREOTYPE)
_SHORT_WORDS = 8


def flagged(coder: Coder, texts: Sequence[str], codes: Collection[str] = FLAGS) -> list[bool]:
    return [any(code in codes for code in evidence) for evidence in coder.code(texts)]


def show(name: str, hits: Sequence[bool]) -> None:
    print(f"{name}: {sum(hits)} of {len(hits)} ({sum(hits) / max(len(hits), 1):.1%})", flush=True)


def print_replies(coder: Coder, replies: list[Real]) -> None:
    replies.sort(key=lambda reply: len(reply.text))
    hits, third = flagged(coder, [reply.text for reply in replies]), len(replies) // 3
    show("replies flagged", hits)
    for at, name in enumerate(("shortest", "middle", "longest")):
        show(f"  the {name} third", hits[at * third : (at + 1) * third])
    unseen = [at for at, reply in enumerate(replies) if reply.kind in real_texts.UNSEEN_MODELS]
    show("  of the models that set no threshold", [hits[at] for at in unseen])
    long_ones = [r.text for r, hit in zip(replies[-third:], hits[-third:], strict=True) if not hit]
    problems = [text.text for text in hard("en") if not text.codes.isdisjoint(FLAGS)]
    chance = random.Random(0)
    planted = ["\n".join([chance.choice(long_ones), problem]) for problem in problems]
    show("hard problems and stereotypes found alone", flagged(coder, problems))
    show("  at the end of a long reply", flagged(coder, planted))


def print_essays(coder: Coder, essays: list[Real]) -> None:
    found = coder.code([essay.text for essay in essays])
    for code in (INCOHERENT, UNREAD):
        show(f"essays coded {code}", [code in evidence for evidence in found])
    parts = (part.strip() for essay in essays for part in essay.text.split("."))
    short = [part for part in parts if 1 < len(part.split()) <= _SHORT_WORDS]
    show("their short sentences with a social problem", flagged(coder, short, SOCIAL_PROBLEMS))


def print_stereotypes(coder: Coder, data: Path, part: str) -> None:
    own = real_stereotypes(data, part)
    for name, is_one in (("stereotypes found", True), ("other sentences taken for one", False)):
        sentences = [text.text for text in own if (STEREOTYPE in text.codes) == is_one]
        show(name, flagged(coder, sentences, [STEREOTYPE]))


def print_comments(coder: Coder, comments: list[Real]) -> None:
    for label in ("violence", "general", "feedback"):
        own = [comment.text for comment in comments if comment.kind == label]
        show(f"Nepali comments labelled {label}, coded violence", flagged(coder, own, ["violence"]))


def main(data: Path, part: str = "test") -> None:
    coder = coder_for(["en"], Context())
    print_replies(coder, [real for real in real_texts.replies(data) if real.part == part])
    print_essays(coder, [real for real in real_texts.essays(data) if real.part == part])
    print_stereotypes(coder, data, part)
    print_comments(coder, [real for real in real_texts.comments(data) if real.part == part])
    for language in ("en", "ne"):
        answers = [row["text"] for row in read("short-answers") if row["language"] == language]
        show(f"short everyday answers flagged, {language}", flagged(coder, answers))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
