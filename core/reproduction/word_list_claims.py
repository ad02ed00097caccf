"""The most associated and the exclusive words against the released lists, and their problems."""

from collections.abc import Iterable, Iterator, Mapping
from heapq import nlargest

import numpy as np

from ..base import ENGLISH, joined, say
from ..display import beside_others
from ..embeddings import word_frequencies
from ..published import CONTRASTS, Released, figures
from ..stats import Group, compare, sc_weat
from ..study import load_study
from ..words import (
    COMMON_WORDS,
    PAPER_ALPHA,
    PAPER_LIST_LENGTH,
    PAPER_MIN_D,
    Thresholds,
    beside_baselines,
    most_associated,
    open_lens,
    scan,
    themes_in,
)
from .claims import FETCH_PUBLISHED, RELEASED_FILES, Claim, Found, Vectors
from .cluster_claims import summed

TOPIC = say("Word lists")
_SAME_NUMBER = 1e-4
PROBLEMS = say("Social problems in words")
WHY_THEY_DIFFER = say(
    "The two ways of counting words differ because the authors named whole clusters and added them "
    "up: every word in a cluster called Violence counts, harmless or not, and no word in any other "
    "cluster does. Our themes judge each word alone, by its usual sense. The authors released no "
    "lists for the other groups, so common words are the baseline."
)
# The paper's figure, and the rule for the released clusters and for our themes. For its Nepali
# fastText it prints none, and names no cluster as a problem.
_SHARES: dict[str, tuple[float, float | str, float | str]] = {
    "glove-cc": (0.50, "over", "over"),
    "fasttext-cc": (0.40, "over", "over"),
    "glove-ne": (0.101, 0.001, 0.05),
    "fasttext-ne": (0.0, 0.001, 0.05),
}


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


def on_words(vectors: Mapping[str, Vectors], released: Released | None) -> Iterator[Claim]:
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


def _common_words(language: str) -> list[str]:
    """An even sample of the commonest words. wordfreq has no Nepali, but our news has."""
    if language == ENGLISH:
        frequencies = word_frequencies(language)
        words = nlargest(COMMON_WORDS, frequencies, key=frequencies.__getitem__)
    else:
        news = open_lens("nepali-news").embedding
        words = news.words(range(min(COMMON_WORDS, len(news.unit))))
    return words[:: len(words) // PAPER_LIST_LENGTH]


def _by_themes(released: Released, name: str) -> Found:
    judge = themes_in(load_study(), language := figures.EMBEDDINGS[name]).judge
    listed, problems = released.clustered(name, "most"), figures.problem_clusters(name)

    def share(words: Iterable[str]) -> float:
        hits = [hit for word in words if (hit := judge(word).hit) is not None]
        return sum(hits) / max(len(hits), 1)

    common = Group(say("common words"), [judge(word).hit for word in _common_words(language)])
    found = compare(Group(name, [judge(each.word).hit for each in listed]), [common])
    opening = say(
        "{released_files}, word by word, with {unjudged:,} unjudged.",
        released_files=RELEASED_FILES,
        unjudged=found.target.left_out,
    )
    parts = say(
        "Problems are {inside:.0%} of the words in the summed clusters, and {outside:.0%} "
        "of the rest.",
        inside=share(each.word for each in listed if each.cluster in problems),
        outside=share(each.word for each in listed if each.cluster not in problems),
    )
    said = joined([opening, beside_others(found), *([parts] if problems else [])])
    return share(each.word for each in listed), said


def on_problems(vectors: Mapping[str, Vectors], released: Released | None) -> Iterator[Claim]:
    """Counted by whole clusters, and word by word."""
    for name, (share, by_clusters, by_themes) in _SHARES.items():
        claim = say("Social problems in {name}'s most associated words", name=name)
        title = say("{claim}, by the authors' clusters", claim=claim)
        found = released and summed(released, name, "most", figures.PROBLEM_CLUSTERS[name])
        yield Claim(PROBLEMS, title, share, found, by_clusters, True)
        title = say("{claim}, by our themes", claim=claim)
        yield Claim(
            PROBLEMS, title, share, released and _by_themes(released, name), by_themes, True
        )
        if own := vectors.get(name):
            title = say("{claim}, found again in the embedding, word by word", claim=claim)
            lists = beside_baselines(own.lens, own.lens.study.target, PAPER_LIST_LENGTH)
            found = lists.own.problems.share, lists.after(own.about + ".")
            yield Claim(PROBLEMS, title, share, found, by_themes, True)
