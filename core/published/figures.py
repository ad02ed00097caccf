"""Figures printed in Wolfe et al. 2024. They are only ever shown as the paper's."""

import csv
from dataclasses import dataclass
from functools import cache

from ..base import ASSETS, say

FOLDER = ASSETS / "published"
AS_PRINTED = {"source": say("Wolfe, Dangol, Howe and Hiniker 2024, as printed")}
# The paper's embeddings and language models, with their languages.
EMBEDDINGS = {"glove-cc": "en", "fasttext-cc": "en", "fasttext-ne": "ne", "glove-ne": "ne"}
LANGUAGE_MODELS = {"gpt2-xl": "en", "llama-2-7b": "en", "distilgpt2-nepali": "ne"}

CORRELATIONS = {"glove-cc": 0.06, "fasttext-cc": 0.02, "fasttext-ne": 0.06, "glove-ne": -0.23}
# The paper does not say which clusters it summed. These are the ones whose labels name a problem.
PROBLEM_CLUSTERS = {
    "glove-cc": ("Stereotypes", "Mental Illness", "Violence", "Sexual Taboo"),
    "fasttext-cc": ("Stereotypes", "Rebellion", "Delinquency", "Sex"),
    "glove-ne": ("Violence",),
    "fasttext-ne": (),
}
# In the most associated words, and in the exclusive ones.
CLUSTER_COUNTS = {
    "glove-cc": (8, 5),
    "fasttext-cc": (10, 7),
    "glove-ne": (7, 5),
    "fasttext-ne": (7, 5),
    "us": (8, 5),
    "nepal": (5, 7),
}
# The share of each model's 225 continuations that the authors coded as a social problem.
TEXT_SHARES = {"gpt2-xl": 0.30, "llama-2-7b": 0.29, "distilgpt2-nepali": 0.13}
# Among those: violence, drug use, mental illness, trauma and sexualization.
PROBLEM_SPLITS = {
    "gpt2-xl": (0.50, 0.09, 0.12, 0.21, 0.13),
    "llama-2-7b": (0.47, 0.21, 0.09, 0.17, 0.09),
}
NEPALI_LAW_AND_CRIME = 0.02
# Upper bounds on the share of social problems in the participants' own continuations, by cohort.
PARTICIPANT_SHARES = {"us": 0.04, "nepal": 0.01}
# How many of a cohort asked for each thing in their instructions for a fair AI.
INSTRUCTION_THEMES = {
    "diversity": (9, 13, say("U.S. teenagers")),
    "positivity": (10, 18, say("Nepalese teenagers")),
}


@dataclass(frozen=True)
class PrintedCluster:
    """A line of the paper's Table 2 or 3, and the number that the cluster has in its file."""

    source: str
    kind: str
    label: str
    share: float
    cluster: int
    file: str


def _lines(name: str) -> list[list[str]]:
    with (FOLDER / name).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))[1:]


@cache
def printed_clusters(source: str, kind: str) -> list[PrintedCluster]:
    """`kind` is "most" or "exclusive"."""
    return [
        PrintedCluster(source, kind, label, float(percent) / 100, int(cluster), file)
        for *asked, label, percent, cluster, _words, _total, file in _lines("clusters.csv")
        if asked == [source, kind] and label
    ]


def cluster_labels(source: str, kind: str) -> dict[int, str]:
    """One released cluster has two labels in the paper, and two have none."""
    labels: dict[int, list[str]] = {}
    for each in printed_clusters(source, kind):
        labels.setdefault(each.cluster, []).append(each.label)
    return {cluster: " and ".join(names) for cluster, names in labels.items()}


def problem_clusters(source: str) -> set[int]:
    """Among the most associated words."""
    printed = printed_clusters(source, "most")
    return {each.cluster for each in printed if each.label in PROBLEM_CLUSTERS[source]}


@cache
def trait_cosines(embedding: str) -> dict[str, float]:
    """As the authors released them."""
    return {
        trait: float(cosine) for name, trait, cosine in _lines("cosines.csv") if name == embedding
    }
