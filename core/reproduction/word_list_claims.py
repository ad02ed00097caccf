"""The lists of most associated and of exclusive words, against the released ones."""

from collections.abc import Iterator, Mapping

import numpy as np

from ..base import say
from ..published import CONTRASTS, Released, figures
from ..stats import sc_weat
from ..words import PAPER_ALPHA, PAPER_MIN_D, Thresholds, most_associated, scan
from .claims import FETCH_PUBLISHED, Claim, Found, Vectors

TOPIC = say("Word lists")
_SAME_NUMBER = 1e-4


def _computed(name: str, vectors: Vectors, released: Released) -> Iterator[Found]:
    lens = vectors.lens
    target, *contrasts = lens.vectors(map(lens.group, [lens.study.target, *CONTRASTS]))
    for kind in ("most", "exclusive"):
        theirs = released.word_list(name, kind)
        # In a partial copy, only lower-case words are surely the same.
        words = [word for word in theirs if vectors.is_whole or word == word.lower()]
        by_row = {
            row: theirs[w] for w in words if (row := lens.embedding.vocabulary.row(w)) is not None
        }
        if not by_row:
            return
        source = say(
            "{about}, on {held:,}{part} words of their {listed:,}",
            about=vectors.about,
            held=len(by_row),
            part="" if vectors.is_whole else say(" lower-case"),
            listed=len(theirs),
        )
        unit, values = lens.unit(list(by_row)), np.array(list(by_row.values()))
        at_most = len(theirs if vectors.is_whole else by_row)
        if kind == "most":
            ours = most_associated(lens, lens.study.target, len(theirs))[0]
            yield len(by_row.keys() & ours) / at_most, source
            yield float(abs(unit @ target.mean(axis=0) - values[:, 0]).max()), source
            continue
        ours = scan(lens, lens.study_groups(), len(theirs), Thresholds(PAPER_MIN_D, 1), 0).rows
        order = "" if vectors.is_whole else say("; the list depends on the order of a file's rows")
        yield len(by_row.keys() & ours) / at_most, source + order
        tests = [sc_weat(unit, target, contrast) for contrast in contrasts]
        yield float(np.nanmax(abs(np.array([test.d for test in tests]).T - values))), source
        passing = np.max([test.p for test in tests], axis=0) < PAPER_ALPHA
        said = say(
            "{source}; {failing} fail the exact test", source=source, failing=(~passing).sum()
        )
        yield float(passing.mean()), said


def claims(vectors: Mapping[str, Vectors], released: Released | None) -> Iterator[Claim]:
    # The fourth, glove-ne, was never released, and no other training would give its lists.
    for name in [name for name in figures.EMBEDDINGS if name != "glove-ne"]:
        own, fetch = vectors.get(name), (f"fetch {name}",)
        found = _computed(name, own, released) if own and released else iter(())
        commands = fetch if released else (FETCH_PUBLISHED, *(() if own else fetch))
        most = say("Most associated words in {name}", name=name)
        only = say("Exclusive words in {name}", name=name)
        for claim, paper, rule in (
            (say("{most}: overlap with the released list", most=most), 1, 0.02),
            (say("{most}: largest error in mean cosine", most=most), 0, _SAME_NUMBER),
            (say("{only}: overlap with the released list, by d alone", only=only), 1, 0.02),
            (say("{only}: largest error in d", only=only), 0, _SAME_NUMBER),
            (say("{only}: share with p < .05 against every group", only=only), 1, 0),
        ):
            yield Claim(TOPIC, claim, paper, next(found, None), rule, paper == 1, commands)
