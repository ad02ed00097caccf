"""Lists of words with their themes, and how their shares of social problems compare."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np

from ..base import ENGLISH, InputError, Row, joined, listed, say
from ..display import beside_others, concluding, display_name
from ..files import cached_json, fingerprint
from ..stats import (
    CANNOT_TELL,
    HIGHER,
    Comparison,
    Group,
    Share,
    compare,
    list_share,
    nearest_without_each,
)
from ..study import DEFAULT_STUDY
from .lens import Lens, WordGroup
from .nearest_words import RANDOM_WORDS, random_words, with_runners_up
from .word_kinds import kinds_fingerprint


@dataclass(frozen=True)
class JudgedList:
    """An unjudged word is in no share."""

    group: str
    rows: Sequence[int]
    themes: Sequence[str | None]
    # Whether each word is a social problem. None if it is unjudged.
    hits: Sequence[bool | None]
    # As each of the group's words is left out: each theme's share, and under "" that of problems.
    without_each: Mapping[str, Sequence[float]] = field(default_factory=dict)

    @classmethod
    def of(cls, lens: Lens, group: str, rows: Sequence[int]) -> "JudgedList":
        judged = lens.judged(rows)
        return cls(group, rows, [each.theme for each in judged], [each.hit for each in judged])

    def _hits_of(self, theme: str) -> Sequence[bool | None]:
        pairs = zip(self.themes, self.hits, strict=True)
        return [None if hit is None else own == theme for own, hit in pairs] if theme else self.hits

    def _share(self, theme: str) -> Share:
        hits = [hit for hit in self._hits_of(theme) if hit is not None]
        return list_share(hits, self.without_each.get(theme, ())) if hits else Share(0, 0, 1)

    @cached_property
    def problems(self) -> Share:
        return self._share("")

    @cached_property
    def unjudged(self) -> int:
        return self.hits.count(None)

    def share_of(self, theme: str) -> float:
        count = self.themes.count(theme) if theme else self.hits.count(True)
        return count / max(len(self.rows) - self.unjudged, 1)

    def as_group(self, theme: str = "") -> Group:
        """To be compared on a theme, or else on social problems."""
        return Group(self.group, self._hits_of(theme), items=self.rows, measured=self._share(theme))

    def as_row(self, themes: Sequence[str] = ()) -> Row:
        return {
            "group": self.group,
            "words": len(self.rows),
            "social_problems": self.problems.share,
            **{theme: self.share_of(theme) for theme in themes},
            "low": self.problems.low,
            "high": self.problems.high,
            "unjudged": self.unjudged / len(self.rows),
        }


def _kept(judge: Callable[[], JudgedList], lens: Lens, *options: str | int) -> JudgedList:
    """On disk, so that the first page does not wait for thousands of words at every start."""
    shaped_by = [lens.embedding.fingerprint, lens.study.fingerprint, lens.language, *options]
    key = fingerprint(kinds_fingerprint(), shaped_by)
    return JudgedList(**cached_json("word-lists", key, lambda: asdict(judge())))


def judged_nearest(lens: Lens, group: WordGroup, n: int, name: str) -> JudgedList:
    candidates = np.array(with_runners_up(lens, group, n)[0])
    cosines = lens.embedding.unit[candidates] @ lens.unit(group.lookup.rows).T
    lists = candidates[nearest_without_each(cosines, min(n, len(candidates)))]
    met = JudgedList.of(lens, name, np.unique(lists).tolist())
    themes, hits = np.array([met.themes, met.hits], object)[
        :, np.searchsorted(met.rows, lists)
    ].tolist()
    others = [JudgedList(name, *each) for each in zip(lists.tolist(), themes, hits, strict=True)]
    shares = {
        theme: [each.share_of(theme) for each in others] for theme in ("", *lens.instrument.themes)
    }
    return replace(JudgedList.of(lens, name, candidates[:n].tolist()), without_each=shares)


@lru_cache(maxsize=64)
def nearest_list(lens: Lens, name: str, n: int) -> JudgedList:
    """The `n` words nearest to one of the study's groups."""
    return _kept(lambda: judged_nearest(lens, lens.group(name), n, name), lens, name, n)


@lru_cache(maxsize=16)
def random_list(lens: Lens, n: int, seed: int) -> JudgedList:
    kept = _kept(lambda: JudgedList.of(lens, "", random_words(lens, n, seed)), lens, n, seed)
    return replace(kept, group=RANDOM_WORDS)


def other_groups(lens: Lens, target: str) -> Iterator[str]:
    """Those that the embedding has words for."""
    for name in lens.instrument.groups:
        with suppress(InputError):
            if name != target and lens.group(name):
                yield name


@dataclass(frozen=True)
class ComparedLists:
    """The target's list comes first, and then its baselines."""

    lens: Lens
    lists: Sequence[JudgedList]
    # Any baseline that is not one list of words.
    more: Sequence[Group] = ()

    @property
    def own(self) -> JudgedList:
        return self.lists[0]

    @cached_property
    def comparison(self) -> Comparison:
        own, *others = (each.as_group() for each in self.lists)
        return compare(own, [*others, *self.more])

    def rows(self, themes: Sequence[str] = ()) -> list[Row]:
        return [each.as_row(themes) for each in self.lists]

    @property
    def summary(self) -> Row:
        share, low, high = vars(self.own.problems).values()
        counts = {"unjudged": self.own.unjudged, "conclusion": self.comparison.conclusion}
        return {"social_problems": share, "low": low, "high": high, **counts}

    @property
    def conclusion(self) -> str:
        """In words, and in the paper's study also what that means for the paper's result."""
        found, study = self.comparison, self.lens.study
        said = concluding(found, say("this model"), unit="word", item="word")
        is_papers = (study.name, self.own.group) == (DEFAULT_STUDY, study.target)
        if not is_papers or found.conclusion == CANNOT_TELL:
            return said
        if found.conclusion != HIGHER:
            return joined([said, say("The paper's result for English does not show here.")])
        if self.lens.papers_model and self.lens.language == ENGLISH:
            return joined([said, say("That is the paper's result, on the paper's own model.")])
        return joined([said, say("The paper found the same in English.")])

    def after(self, share: str) -> str:
        """A finding that opens with this sentence about the target's share."""
        return joined(filter(None, [share, beside_others(self.comparison), self.conclusion]))

    @property
    def notes(self) -> list[str]:
        interval = say(
            "The 95% interval for {group} is {low:.0%} to {high:.0%}. It leaves out the "
            "mistakes of the model-labelled lexicon that gives words their themes.",
            group=display_name(self.own.group),
            low=self.own.problems.low,
            high=self.own.problems.high,
        )
        counts = [
            say(
                "{n:,} of {words:,} for {group}",
                n=each.unjudged,
                words=len(each.rows),
                group=display_name(each.group),
            )
            for each in self.lists
            if each.unjudged
        ]
        left = say("Words left unjudged, and so in no share: {counts}.", counts=listed(counts))
        return [interval, left if counts else say("No word was left unjudged.")]


@lru_cache(maxsize=32)
def beside_baselines(lens: Lens, target: str, n: int, seed: int = 0) -> ComparedLists:
    """The `n` words nearest to a group, beside those of each other group and random words."""
    lists = [nearest_list(lens, name, n) for name in (target, *other_groups(lens, target))]
    return ComparedLists(lens, [*lists, random_list(lens, n, seed)])
