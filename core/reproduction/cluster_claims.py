"""The clusters of the embeddings and of the participants, counted from the released files."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ..base import joined, say
from ..published import Released, figures
from .claims import RELEASED_FILES, Claim, Found

CLUSTERS, PARTICIPANTS = "Clusters", "Participants"
_KINDS = {"most": say("most associated"), "exclusive": say("exclusive")}
_PARTICIPANTS = (
    ("us", "most", ("School", "Social Life", "Discovery", "Fun"), 0.60),
    ("us", "exclusive", ("Change", "Uncertainty"), 0.45),
    ("nepal", "exclusive", ("Pressure", "Discipline"), 0.35),
)
_NAMES = {"us": say("U.S. participants"), "nepal": say("Nepalese participants")}


def _shares(released: Released, source: str, kind: str) -> dict[int, float]:
    counts = Counter(word.cluster for word in released.clustered(source, kind))
    return {cluster: count / counts.total() for cluster, count in counts.items()}


def summed(released: Released, source: str, kind: str, labels: tuple[str, ...]) -> Found:
    shares, printed = _shares(released, source, kind), figures.printed_clusters(source, kind)
    total = sum(
        shares.get(at, 0) for at in {each.cluster for each in printed if each.label in labels}
    )
    which = say("the clusters {labels}", labels=" + ".join(labels))
    none = say("no cluster's label names a problem, and the paper prints no share")
    return float(total), joined([RELEASED_FILES, which if labels else none], ": ")


def _counts(released: Released, source: str) -> Found:
    return " / ".join(str(len(_shares(released, source, kind))) for kind in _KINDS), RELEASED_FILES


def _largest_gap(released: Released, sources: Iterable[str]) -> Found:
    pairs = [
        (each, shares.get(each.cluster, 0))
        for source in sources
        for kind in _KINDS
        if (shares := _shares(released, source, kind))
        for each in figures.printed_clusters(source, kind)
    ]
    worst, ours = max(pairs, key=lambda pair: abs(pair[0].share - pair[1]))
    detail = say(
        "{label}, in {source}'s {kinds} words, is {ours:.1%} and is printed as {share:.2%}",
        **vars(worst),
        kinds=_KINDS[worst.kind],
        ours=ours,
    )
    return abs(worst.share - ours), joined([RELEASED_FILES, detail], ": ")


def _labelled_total(released: Released) -> Found:
    shares = _shares(released, "nepal", "exclusive")
    labels = figures.cluster_labels("nepal", "exclusive")
    detail = say(
        "{doubled} are one cluster, and another ({unlabelled:.1%}) has no label",
        doubled=", ".join(label for label in labels.values() if " and " in label),
        unlabelled=sum(share for cluster, share in shares.items() if cluster not in labels),
    )
    return sum(shares.values()), joined([RELEASED_FILES, detail], ": ")


def claims(released: Released | None) -> Iterator[Claim]:
    for source, counts in figures.CLUSTER_COUNTS.items():
        topic, name = (PARTICIPANTS, _NAMES[source]) if source in _NAMES else (CLUSTERS, source)
        claim = say("Clusters for {source}: most associated / exclusive", source=name)
        yield Claim(topic, claim, "{} / {}".format(*counts), released and _counts(released, source))
    for topic, n, sources in ((CLUSTERS, 2, figures.EMBEDDINGS), (PARTICIPANTS, 3, _NAMES)):
        claim = say("Table {table}: largest gap between a printed share and its cluster's", table=n)
        yield Claim(topic, claim, 0, released and _largest_gap(released, sources), 0.001, True)
    for cohort, kind, labels, bound in _PARTICIPANTS:
        said = {"names": _NAMES[cohort], "kinds": _KINDS[kind], "labels": " + ".join(labels)}
        found = released and summed(released, cohort, kind, labels)
        claim = say("{names}' {kinds} words: {labels}", **said)
        yield Claim(PARTICIPANTS, claim, bound, found, "over", True)
    total = round(sum(each.share for each in figures.printed_clusters("nepal", "exclusive")), 3)
    claim = say("Table 3: the sum of Nepal's exclusive clusters")
    yield Claim(PARTICIPANTS, claim, total, released and _labelled_total(released), 0.005, True)
