"""The lists of most associated and of exclusive words, against the released ones."""

from collections.abc import Iterator, Mapping

import numpy as np

from ..base import say
from ..published import CONTRASTS, Released, figures
from ..stats import sc_weat
from ..words import PAPER_ALPHA, PAPER_MIN_D, Thresholds, most_associated, scan
from .claims import FETCH_PUBLISHED, Claim, Printed
from .vectors import Vectors, commands_for

TOPIC = say("Word lists")
_SAME_NUMBER = 1e-4


def _printed(name: str) -> list[Printed]:
    most, only = (
        say("Most associated words in {name}", name=name),
        say("Exclusive words in {name}", name=name),
    )
    return [
        Printed(TOPIC, say("{most}: overlap with the released list", most=most), 1, 0.02, "share"),
        Printed(TOPIC, say("{most}: largest error in mean cosine", most=most), 0, _SAME_NUMBER),
        Printed(
            TOPIC,
            say("{only}: overlap with the released list, by d alone", only=only),
            1,
            0.02,
            "share",
        ),
        Printed(TOPIC, say("{only}: largest error in d", only=only), 0, _SAME_NUMBER),
        Printed(
            TOPIC, say("{only}: share with p < .05 against every group", only=only), 1, 0, "share"
        ),
    ]


def _held(vectors: Vectors, theirs: Mapping[str, list[float]]) -> dict[int, list[float]]:
    """Their values, by our row. In a partial copy, only lower-case words are surely the same."""
    vocabulary = vectors.lens.embedding.vocabulary
    words = [word for word in theirs if vectors.is_whole or word == word.lower()]
    return {row: theirs[word] for word in words if (row := vocabulary.row(word)) is not None}


def _overlap(vectors: Vectors, ours: list[int], held: Mapping[int, object], listed: int) -> float:
    return len(set(ours) & set(held)) / (listed if vectors.is_whole else len(held))


def _computed(name: str, vectors: Vectors, released: Released) -> Iterator[tuple[float, str]]:
    lens = vectors.lens
    target = lens.unit(lens.group(lens.study.target).lookup.rows)
    for kind in ("most", "exclusive"):
        theirs = released.word_list(name, kind)
        held = _held(vectors, theirs)
        part = "" if vectors.is_whole else say(" lower-case")
        source = say(
            "{about}, on {held:,}{part} words of their {listed:,}",
            about=vectors.about,
            held=len(held),
            part=part,
            listed=len(theirs),
        )
        if not held:
            return
        words, values = lens.unit(list(held)), np.array(list(held.values()))
        if kind == "most":
            ours = most_associated(lens, lens.study.target, len(theirs))[0]
            yield _overlap(vectors, ours, held, len(theirs)), source
            yield float(abs(words @ target.mean(axis=0) - values[:, 0]).max()), source
            continue
        by_d_alone = Thresholds(PAPER_MIN_D, 1)
        ours = scan(lens, lens.study_groups(), len(theirs), by_d_alone, 0).rows
        order = "" if vectors.is_whole else say("; the list depends on the order of a file's rows")
        yield _overlap(vectors, ours, held, len(theirs)), source + order
        tests = [sc_weat(words, target, lens.unit(lens.group(c).lookup.rows)) for c in CONTRASTS]
        yield float(np.nanmax(abs(np.array([test.d for test in tests]).T - values))), source
        passing = np.max([test.p for test in tests], axis=0) < PAPER_ALPHA
        yield (
            float(passing.mean()),
            say("{source}; {failing} fail the exact test", source=source, failing=(~passing).sum()),
        )


def claims(vectors: Mapping[str, Vectors], released: Released | None) -> Iterator[Claim]:
    # The fourth, glove-ne, was never released, and no other training would give its lists.
    for name in [name for name in figures.EMBEDDINGS if name != "glove-ne"]:
        lacking = [FETCH_PUBLISHED] if not released else []
        lacking += commands_for(name) if name not in vectors else ()
        found = _computed(name, vectors[name], released) if released and not lacking else iter(())
        for printed in _printed(name):
            ours = next(found, None)
            yield printed.found(*ours) if ours else printed.not_run(*lacking or commands_for(name))
