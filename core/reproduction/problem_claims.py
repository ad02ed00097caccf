"""Social problems in the authors' lists of words, counted by whole clusters and word by word."""

from collections.abc import Iterable, Iterator, Mapping
from heapq import nlargest

from ..base import ENGLISH, joined, say
from ..display import beside_others
from ..embeddings import word_frequencies
from ..published import Released, figures
from ..stats import Group, compare
from ..study import load_study
from ..words import COMMON_WORDS, PAPER_LIST_LENGTH, beside_baselines, open_lens, themes_in
from .claims import RELEASED_FILES, Claim, Found, Vectors
from .cluster_claims import summed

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


def claims(vectors: Mapping[str, Vectors], released: Released | None) -> Iterator[Claim]:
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
