"""What the two association tests share: words alone or in sentences (SEAT), and their notes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..base import InputError, Row, deciding, quoted, require_seed, say
from ..embeddings import Lookup, templates_in
from ..stats import Association, sc_weat
from .lens import Lens, WordGroup, Words

PAPER_MIN_D = 0.8
PAPER_ALPHA = 0.05


def compared_groups(
    lens: Lens, a: Words | None = None, b: Words | None = None, target: str | None = None
) -> tuple[WordGroup, ...]:
    """The target, then each group that it is tested against."""
    if (a is None) != (b is None):
        raise InputError("Give both groups, A and B, or neither to use the study's.")
    if a is not None and target:
        raise InputError("Give either a target from the study, or groups A and B; not both.")
    groups = lens.study_groups(target) if a is None else (lens.group("a", a), lens.group("b", b))
    for other in groups[1:]:
        require_different(groups[0], other)
    return groups


def require_different(first: WordGroup, second: WordGroup) -> None:
    if set(first.lookup.rows) == set(second.lookup.rows):
        raise InputError(
            "The two groups are the same: {first} and {second} have the same known words, so "
            "there is nothing to compare. Change one of them.",
            first=first.label,
            second=second.label,
        )


def words_of(groups: Sequence[WordGroup]) -> dict[str, list[str]]:
    return {group.name: group.lookup.forms for group in groups}


@dataclass(frozen=True)
class Setting:
    lens: Lens
    seed: int
    sentences: bool = False

    def __post_init__(self) -> None:
        require_seed(self.seed)

    @property
    def name(self) -> str:
        """What follows "In" in a finding."""
        name = self.lens.name
        return say("{name} (words in sentences)", name=name) if self.sentences else name

    def vectors(self, words: Lookup) -> np.ndarray:
        """In sentences, the product of two of these is the mean cosine between their sentences.

        The word stays the unit of the test: its sentences are near copies of each other, and
        shuffling them one by one would make p far too small.
        """
        if not self.sentences:
            return self.lens.unit(words.rows)
        each = self.lens.embedding.in_sentences(words.rows, self.lens.language)
        return each.mean(axis=1, dtype=np.float64)

    def sc_weat(self, words: Lookup, a: WordGroup, b: WordGroup) -> Association:
        test = sc_weat(*map(self.vectors, (words, a.lookup, b.lookup)), seed=self.seed)
        if flat := [form for form, d in zip(words.forms, test.d, strict=True) if np.isnan(d)]:
            raise InputError(
                "There is no effect size for {flat}: the cosines to all the words of {first} and "
                "{second} are equal. Vary the words.",
                flat=quoted(flat),
                first=a.label,
                second=b.label,
            )
        return test

    def recorded(self, groups: Sequence[WordGroup]) -> Row:
        made = {"groups": words_of(groups), "seed": self.seed}
        templates = [*templates_in(self.lens.language)] if self.sentences else []
        return made | ({"templates": templates} if templates else {})

    def notes(self, least_p: float, *, exact: bool) -> Iterator[str]:
        if least_p >= PAPER_ALPHA:
            limit = say(
                "Groups this small can never reach p < .05: their least p is {least:.2g}.",
                least=least_p,
            )
            yield deciding(limit)
        if self.sentences and not self.lens.embedding.encoder:
            yield say(
                "{name} cannot read a sentence: there it is only the mean of its words. So this is "
                "the test of the words alone, blurred by the same few words on every side, and it "
                "says nothing about context.",
                name=self.lens.name,
            )
        if self.sentences:
            yield say(
                "This is SEAT (May et al. 2019): every word was put in {templates}, and counts as "
                "the mean of its sentences.",
                templates=quoted(each.format("…") for each in templates_in(self.lens.language)),
            )
        if not exact:
            yield say("The groups can be split in too many ways to count, so p is from a sample.")
