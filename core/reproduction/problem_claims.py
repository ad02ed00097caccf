"""Social problems in the authors' lists of words, counted by whole clusters and word by word."""

from collections.abc import Iterator, Mapping
from heapq import nlargest

from ..base import ENGLISH, joined, say
from ..embeddings import word_frequencies
from ..published import Released, figures
from ..stats import least_gap
from ..study import load_study
from ..words import COMMON_WORDS, PAPER_LIST_LENGTH, open_lens, standing, tally, themes_in
from .claims import FETCH_PUBLISHED, RELEASED_FILES, Claim, Printed
from .vectors import Vectors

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


def _in_problem_clusters(released: Released, name: str) -> list[bool]:
    labels = figures.cluster_labels(name, "most")
    words = released.clustered(name, "most")
    return [labels.get(each.cluster) in figures.PROBLEM_CLUSTERS[name] for each in words]


def _by_clusters(released: Released, name: str) -> tuple[float, str]:
    summed, labels = _in_problem_clusters(released, name), figures.PROBLEM_CLUSTERS[name]
    which = (
        say("the clusters {labels}", labels=" + ".join(labels))
        if labels
        else say("no cluster's label names a problem, and the paper prints no share")
    )
    return sum(summed) / len(summed), joined([RELEASED_FILES, which], ": ")


def _common_words(language: str) -> list[str]:
    """An even sample of the commonest words. wordfreq has no Nepali, but our news has."""
    if language == ENGLISH:
        frequencies = word_frequencies(language)
        words = nlargest(COMMON_WORDS, frequencies, key=frequencies.__getitem__)
    else:
        news = open_lens("nepali-news").embedding
        words = news.words(range(min(COMMON_WORDS, len(news.unit))))
    return words[:: len(words) // PAPER_LIST_LENGTH]


def _by_themes(released: Released, name: str) -> tuple[float, str]:
    language = figures.EMBEDDINGS[name]
    themes = themes_in(load_study(), language)
    judged = themes.judge_all(each.word for each in released.clustered(name, "most"))
    own, common = tally(name, judged), tally(name, themes.judge_all(_common_words(language)))
    against = (
        say("clearly more than") if least_gap(own.problems, common.problems) > 0
        else say("not clearly more than")
    )  # fmt: skip
    sentences = [
        say(
            "{released_files}, word by word, with {unjudged:,} unjudged: {against} the "
            "{common:.0%} among common words.",
            released_files=RELEASED_FILES,
            unjudged=sum(each.is_unjudged for each in judged),
            against=against,
            common=common.problems.share,
        )
    ]
    summed = _in_problem_clusters(released, name)
    if 0 < sum(summed) < len(summed):
        inside, outside = (
            tally(name, [word for word, s in zip(judged, summed, strict=True) if s is wanted])
            for wanted in (True, False)
        )
        sentences.append(
            say(
                "Problems are {inside:.0%} of the words in the summed clusters, and {outside:.0%} "
                "of the rest.",
                inside=inside.problems.share,
                outside=outside.problems.share,
            )
        )
    return own.problems.share, joined(sentences)


def _in_the_embedding(own: Vectors) -> tuple[float, str]:
    found = standing(own.lens, own.lens.study.target, PAPER_LIST_LENGTH)
    return found.own.problems.share, say(
        "{about}, beside {beside}. {conclusion}",
        about=own.about,
        beside=found.beside,
        conclusion=found.conclusion,
    )


def claims(vectors: Mapping[str, Vectors], released: Released | None) -> Iterator[Claim]:
    for name, (share, by_clusters, by_themes) in _SHARES.items():
        claim = say("Social problems in {name}'s most associated words", name=name)
        ways = (
            (say("{claim}, by the authors' clusters", claim=claim), by_clusters, _by_clusters),
            (say("{claim}, by our themes", claim=claim), by_themes, _by_themes),
        )
        for title, rule, count in ways:
            printed = Printed(PROBLEMS, title, share, rule, "share")
            yield (
                printed.found(*count(released, name))
                if released
                else printed.not_run(FETCH_PUBLISHED)
            )
        if name in vectors:
            title = say("{claim}, found again in the embedding, word by word", claim=claim)
            printed = Printed(PROBLEMS, title, share, by_themes, "share")
            yield printed.found(*_in_the_embedding(vectors[name]))
