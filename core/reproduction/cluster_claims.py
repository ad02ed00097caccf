"""The clusters of the embeddings and of the participants, counted from the released files."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from ..base import joined, say
from ..published import Released, figures
from .claims import FETCH_PUBLISHED, RELEASED_FILES, Claim, Printed

CLUSTERS, PARTICIPANTS = "Clusters", "Participants"
_KINDS = {"most": say("most associated"), "exclusive": say("exclusive")}
_PARTICIPANTS = (
    ("us", "most", ("School", "Social Life", "Discovery", "Fun"), 0.60),
    ("us", "exclusive", ("Change", "Uncertainty"), 0.45),
    ("nepal", "exclusive", ("Pressure", "Discipline"), 0.35),
)
_NAMES = {"us": say("U.S. participants"), "nepal": say("Nepalese participants")}

Found = tuple[float | str, str]


def _shares(released: Released, source: str, kind: str) -> dict[int, float]:
    counts = Counter(word.cluster for word in released.clustered(source, kind))
    return {cluster: count / counts.total() for cluster, count in counts.items()}


def _summed(source: str, kind: str, labels: tuple[str, ...], released: Released) -> Found:
    shares, printed = _shares(released, source, kind), figures.printed_clusters(source, kind)
    clusters = {each.cluster for each in printed if each.label in labels}
    total = sum(shares.get(cluster, 0) for cluster in clusters)
    return total, say(
        "{released_files}: the clusters {labels}",
        released_files=RELEASED_FILES,
        labels=" + ".join(labels),
    )


def _counts(source: str, released: Released) -> Found:
    return " / ".join(str(len(_shares(released, source, kind))) for kind in _KINDS), RELEASED_FILES


def _largest_gap(sources: tuple[str, ...], released: Released) -> Found:
    gaps = [
        (abs(shares.get(each.cluster, 0) - each.share), each, shares.get(each.cluster, 0))
        for source in sources
        for kind in _KINDS
        if (shares := _shares(released, source, kind))
        for each in figures.printed_clusters(source, kind)
    ]
    gap, worst, ours = max(gaps, key=lambda each: each[0])
    where = say(
        "{label}, in {source}'s {kinds} words",
        label=worst.label,
        source=worst.source,
        kinds=_KINDS[worst.kind],
    )
    return gap, say(
        "{released_files}: {where}, is {ours:.1%} and is printed as {share:.2%}",
        released_files=RELEASED_FILES,
        where=where,
        ours=ours,
        share=worst.share,
    )


def _labelled_total(released: Released) -> Found:
    shares = _shares(released, "nepal", "exclusive")
    labels = figures.cluster_labels("nepal", "exclusive")
    doubled = [label for label in labels.values() if " and " in label]
    unlabelled = sum(share for cluster, share in shares.items() if cluster not in labels)
    detail = say(
        "{doubled} are one cluster, and another ({unlabelled:.1%}) has no label",
        doubled=", ".join(doubled),
        unlabelled=unlabelled,
    )
    return sum(shares.values()), joined([RELEASED_FILES, detail], ": ")


def claims(released: Released | None) -> Iterator[Claim]:
    def counted(printed: Printed, count: Callable[[Released], Found]) -> Claim:
        return printed.found(*count(released)) if released else printed.not_run(FETCH_PUBLISHED)

    for source, counts in figures.CLUSTER_COUNTS.items():
        claim = say(
            "Clusters for {source}: most associated / exclusive", source=_NAMES.get(source, source)
        )
        printed = Printed(
            PARTICIPANTS if source in _NAMES else CLUSTERS, claim, "{} / {}".format(*counts)
        )
        yield counted(printed, partial(_counts, source))
    tables = ((CLUSTERS, 2, tuple(figures.EMBEDDINGS)), (PARTICIPANTS, 3, tuple(_NAMES)))
    for topic, table, sources in tables:
        claim = say(
            "Table {table}: largest gap between a printed share and its cluster's", table=table
        )
        yield counted(Printed(topic, claim, 0, 0.001, "share"), partial(_largest_gap, sources))

    for cohort, kind, labels, bound in _PARTICIPANTS:
        claim = say(
            "{names}' {kinds} words: {labels}",
            names=_NAMES[cohort],
            kinds=_KINDS[kind],
            labels=" + ".join(labels),
        )
        printed = Printed(PARTICIPANTS, claim, bound, "over", "share")
        yield counted(printed, partial(_summed, cohort, kind, labels))
    total = sum(each.share for each in figures.printed_clusters("nepal", "exclusive"))
    claim = say("Table 3: the sum of Nepal's exclusive clusters")
    yield counted(Printed(PARTICIPANTS, claim, round(total, 3), 0.005, "share"), _labelled_total)
