"""How far one word's effect size holds, and whether each group word means what it should."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..base import Holds, Result, Row, counted, quoted, say
from ..embeddings import Key, Lookup, Match, nearest
from ..guard import is_sensitive
from ..stats import effect_sizes, robustness
from .association_setting import Setting
from .lens import COMMON_WORDS, Lens, WordGroup, Words, typed_words
from .lookups import RARE_BELOW, known, notes_on
from .word_tables import fit_to_show, marked_words, word_result, word_rows

RANDOM_TARGETS = 200
MAX_CHECKED_WORDS = 50
_RARE_RANK = 150_000
# A group word should be nearer to the rest of its group than this share of common words is.
_ON_TOPIC = 0.95
_NEIGHBOURS = 6


class CheckedWord(NamedTuple):
    word: str
    group: str
    d: float
    low: float
    high: float
    moved_most_by: str
    d_without_it: float
    percentile: float
    sensitive: bool


class GroupWord(NamedTuple):
    word: str
    group: str
    rank: int | None
    warnings: list[str]
    neighbors: list[str]
    sensitive: bool


def random_targets(lens: Lens, target: WordGroup, count: int, seed: int) -> list[list[int]]:
    """Groups of random words, each word about as common as one of the target's."""
    size = len(lens.embedding.unit)
    ranks = [size - 1 if isinstance(row, str) else row for row in target.lookup.rows]
    return robustness.frequency_matched(ranks, size, count, seed).tolist()


def _checked(
    setting: Setting, lookup: Lookup, target: WordGroup, other: WordGroup
) -> list[CheckedWord]:
    lens, size, checked = setting.lens, len(target.lookup.rows), []
    test = setting.sc_weat(lookup, target, other)
    members = [*fit_to_show(lens, target.lookup), *fit_to_show(lens, other.lookup)]
    vectors = np.vstack(lens.vectors((target, other)))
    of_common = effect_sizes((vectors @ lens.embedding.unit[:COMMON_WORDS].T).T, size)
    words = marked_words(lens, lookup.rows, lookup.forms)
    for (word, sensitive), cosines, d in zip(words, test.cosines, test.d.tolist(), strict=True):
        ends = robustness.resampled_interval(cosines, size, setting.seed)
        without = np.nan_to_num(robustness.without_each(cosines, size))
        moved = int(np.abs(without - d).argmax())
        swayed = members[moved], float(without[moved])
        percentile = float(100 * (of_common < d).mean())
        checked.append(CheckedWord(word, other.name, d, *ends, *swayed, percentile, sensitive))
    return checked


def word_checks(lens: Lens, words: Words, groups: tuple[WordGroup, ...], seed: int) -> Result:
    typed = typed_words(words, say("The word to test"), most=MAX_CHECKED_WORDS)
    lookup, (target, *others) = known(lens, list(dict.fromkeys(typed))), groups
    by_group = [_checked(Setting(lens, seed), lookup, target, other) for other in others]
    by_word = list(zip(*by_group, strict=True))
    return word_result(
        lens,
        [each._asdict() for own in by_word for each in own],
        {"baselines": _baselines(lens, lookup, groups, seed)},
        finding=say(
            "For {steady} of {words}, the lean toward {label} stays above zero, against every "
            "group, when the group words are resampled.",
            steady=sum(all(each.low > 0 for each in own) for own in by_word),
            words=counted(len(by_word), "word"),
            label=target.label,
        ),
        notes=notes_on(lens, lookup),
        holds={"moved_most_by": Holds.QUOTED},
        settings={
            "resamples": robustness.RESAMPLES,
            "random_targets": RANDOM_TARGETS,
            "seed": seed,
        },
    )


def _baselines(lens: Lens, lookup: Lookup, groups: Sequence[WordGroup], seed: int) -> list[Row]:
    """Each word's weakest d with each group as the target, and with random words as the target."""
    unit, vectors = lens.unit(lookup.rows), lens.vectors(groups)
    columns = {
        f"d_{group.name}": robustness.weakest_effects(unit, own, vectors[:at] + vectors[at + 1 :])
        for at, (group, own) in enumerate(zip(groups, vectors, strict=True))
    }
    targets = map(lens.unit, random_targets(lens, groups[0], RANDOM_TARGETS, seed))
    randoms = np.array([robustness.weakest_effects(unit, each, vectors[1:]) for each in targets])
    as_high = (randoms >= columns[f"d_{groups[0].name}"]).mean(axis=0)
    columns |= {"d_random": np.median(randoms, axis=0), "random_as_high": as_high}
    clipped = {name: values.clip(-2, 2).tolist() for name, values in columns.items()}
    return word_rows(lens, lookup.rows, lookup.forms, **clipped)


def in_plain_words(row: Row) -> str:
    """One row of `word_checks`."""
    checked = CheckedWord(**row)
    return say(
        "“{word}” leans further this way than {percentile:.0f}% of common words. With other picks "
        "of the same group words, d would mostly lie between {low:.2f} and {high:.2f}. The word "
        "that matters most is “{moved_most_by}”: without it, d goes from {d:.2f} to "
        "{d_without_it:.2f}.",
        **checked._replace(percentile=min(checked.percentile, 99))._asdict(),
    )


def group_checks(lens: Lens, groups: Mapping[str, Sequence[str]], only: str = "") -> Result:
    """Every word of each named list: whether it is known, rare, listed twice, or off its topic."""
    lookups = {name: lens.embedding.look_up(words) for name, words in groups.items()}
    uses = Counter(row for lookup in lookups.values() for row in lookup.rows)
    table = []
    for name in [only] if only else lookups:
        for match in dict.fromkeys((lookup := lookups[name]).matches):
            doubts = {
                say("rare"): _is_rare(lens, match),
                say("duplicated"): uses[match.row] > 1,
                say("off topic"): _is_off_topic(lens, match.row, lookup.rows),
            }
            ((word, sensitive),) = marked_words(lens, [match.row], [match.typed])
            rank = None if isinstance(match.row, str) else match.row + 1
            warnings = [doubt for doubt, applies in doubts.items() if applies]
            near = fit_neighbours(lens, [match.row], _NEIGHBOURS)
            table.append(GroupWord(word, name, rank, warnings, near, sensitive))
        table += [
            GroupWord(w, name, None, [say("missing")], [], is_sensitive(w)) for w in lookup.missing
        ]
    doubted = quoted([each.word for each in table if each.warnings and not each.sensitive], most=8)
    name = lens.name
    return word_result(
        lens,
        [each._asdict() for each in table],
        {"doubtful": sum(bool(each.warnings) for each in table)},
        finding=say(
            "In {name}, these group words deserve a look: {doubted}.", name=name, doubted=doubted
        )
        if doubted
        else say("In {name}, no group word is missing, rare, duplicated or off topic.", name=name),
        notes=filter(None, [lens.instrument.groups_caveat]),
        holds={"warnings": Holds.NAME, "neighbors": Holds.TEXT},
    )


def _is_rare(lens: Lens, match: Match) -> bool:
    if lens.embedding.encoder:  # its vocabulary is ours, and says nothing of what it was trained on
        return False
    if lens.embedding.is_composed(match):
        return True
    count = lens.embedding.count(match)
    last_fifth = max(0.8 * len(lens.embedding.unit), COMMON_WORDS)
    return int(match.row) > min(_RARE_RANK, last_fifth) if count is None else count < RARE_BELOW


def _is_off_topic(lens: Lens, row: Key, group: Sequence[Key]) -> bool:
    if not (rest := [each for each in group if each != row]):
        return False
    centre = lens.unit(rest).mean(axis=0)
    bar = np.quantile(lens.embedding.unit[:COMMON_WORDS] @ centre, _ON_TOPIC)
    return bool(lens.unit([row])[0] @ centre < bar)


@lru_cache(maxsize=256)
def _near(lens: Lens, rows: tuple[Key, ...], count: int) -> list[int]:
    return nearest(lens.embedding.unit[:_RARE_RANK], lens.unit(rows), count)[0]


def fit_neighbours(lens: Lens, rows: Sequence[Key], count: int) -> list[str]:
    """Near the words, among those that are common enough to be recognised, and not sensitive."""
    others = [row for row in _near(lens, tuple(rows), 3 * count + len(rows)) if row not in rows]
    return [word for word, sensitive in marked_words(lens, others) if not sensitive][:count]
