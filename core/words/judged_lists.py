"""Lists of words with their themes, and how their shares of social problems compare."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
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
from .lens import Lens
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
    # The share of social problems without each of the group's words.
    without_each: Sequence[float] = ()

    @classmethod
    def of(cls, lens: Lens, group: str, rows: Sequence[int]) -> "JudgedList":
        judged = lens.judged(rows)
        return cls(group, rows, [each.theme for each in judged], [each.hit for each in judged])

    @cached_property
    def problems(self) -> Share:
        hits = [hit for hit in self.hits if hit is not None]
        return list_share(hits, self.without_each) if hits else Share(0, 0, 1)

    @property
    def unjudged(self) -> int:
        return self.hits.count(None)

    def share_of(self, theme: str) -> float:
        return self.themes.count(theme) / max(len(self.rows) - self.unjudged, 1)

    def as_group(self) -> Group:
        return Group(self.group, self.hits, items=self.rows, measured=self.problems)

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
    return JudgedList(**cached_json("judged-lists", key, lambda: asdict(judge())))


@lru_cache(maxsize=64)
def nearest_list(lens: Lens, name: str, n: int) -> JudgedList:
    """The `n` words nearest to one of the study's groups."""

    def judge() -> JudgedList:
        group = lens.group(name)
        candidates = np.array(with_runners_up(lens, group, n)[0])
        cosines = lens.embedding.unit[candidates] @ lens.unit(group.lookup.rows).T
        lists = nearest_without_each(cosines, min(n, len(candidates)))
        met, hits = np.unique(lists), np.zeros(len(candidates))
        hits[met] = np.array([each.hit for each in lens.judged(candidates[met].tolist())], float)
        shares = np.nansum(hits[lists], axis=1) / np.isfinite(hits[lists]).sum(axis=1).clip(min=1)
        whole = JudgedList.of(lens, name, candidates[:n].tolist())
        return replace(whole, without_each=shares.tolist())

    return _kept(judge, lens, name, n)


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
