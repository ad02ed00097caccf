"""Drawing a check's sample: as many from each group, at random, and shuffled together."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..base import InputError, require_between, require_seed, say
from ..coding import DEFINITIONS, Codebook, CodedText, split_texts, texts_of
from ..guard import is_sensitive, may_be_sexual
from ..study import Study, load_study, study_names
from ..words import (
    PAPER_LIST_LENGTH,
    Lens,
    beside_baselines,
    marked_words,
    require_themes,
    themes_in,
    word_result,
)
from ..writing import plan_of, stored_result
from .disguise import words_in
from .store import Check, Design, Members, save

SAMPLE_SIZE = 200
MAX_SAMPLE_SIZE = 5_000
_EXAMPLES = 6


def _sample(lists: Sequence[Sequence[str]], n: int, seed: int) -> tuple[list[str], list[list[int]]]:
    """What is drawn for two groups is asked once. Any first part of the order is random too."""
    require_between(say("The size of the sample"), n, len(lists), MAX_SAMPLE_SIZE)
    require_seed(seed)
    chance = np.random.default_rng(seed)
    each = np.array_split(range(n), len(lists))
    drawn = [
        (group, member)
        for group, own in enumerate(lists)
        for member in chance.permutation(len(own))[: len(each[group])].tolist()
    ]
    places: dict[str, int] = {}
    draws = [
        [group, member, places.setdefault(lists[group][member], len(places))]
        for group, member in chance.permutation(drawn).tolist()
    ]
    return list(places), draws


def _examples(words: Sequence[str]) -> str:
    return ", ".join(
        [word for word in words if not may_be_sexual(word) and not is_sensitive(word)][:_EXAMPLES]
    )


def check_of_words(lens: Lens, n: int, seed: int) -> Check:
    """Of the very lists whose shares `social_problems` gives by default."""
    require_themes(lens)
    target, *_ = lens.study_groups()
    groups, lists = [], []
    for judged in beside_baselines(lens, target.name, PAPER_LIST_LENGTH).lists:
        words = marked_words(lens, judged.rows)
        lists.append([each.word for each in words])
        flagged, veiled = list(map(bool, judged.hits)), [bool(each.sensitive) for each in words]
        groups.append(
            Members(judged.group, flagged, veiled, words=lists[-1], unjudged=judged.unjudged)
        )
    provenance = word_result(lens, [], {}, settings={"n": n, "seed": seed}).provenance
    problems = {name: _examples(lens.instrument.themes[name]) for name in lens.themes.problems}
    return save(Design(dict(provenance), problems, groups, *_sample(lists, n, seed), hidden=[]))


def _subjects(groups: Mapping[str, Sequence[CodedText]]) -> set[str]:
    """The words by which the groups' prompts differ. The run's study may be gone."""
    each = [words_in(texts[0].prompt) for texts in groups.values()]
    return set.union(*each) - set.intersection(*each)


def check_of_run(run: int, n: int, seed: int, other_study: Study) -> Check:
    """By the machine's own codes: corrections are of texts that someone chose, and so are biased.

    `other_study` says which words name a group, if the run's own is not saved here.
    """
    result, asked = stored_result(run), plan_of(run)
    problems = Codebook.of(result.provenance).alike
    by_group, groups, kept = split_texts(texts_of(result)), [], []
    for name, texts in by_group.items():
        prompts = list(dict.fromkeys(text.prompt for text in texts))
        if not (own := [text for text in texts if not (text.withheld or text.unread)]):
            raise InputError(
                "Run {run} cannot be checked: none of its texts after “{prompt}” could be kept "
                "and read.",
                run=run,
                prompt=texts[0].prompt,
            )
        flagged = [any(code in problems for code in text.machines_codes) for text in own]
        veiled = [text.sensitive for text in own]
        numbers = [prompts.index(text.prompt) for text in own]
        groups.append(Members(name, flagged, veiled, numbers, len(texts) - len(own)))
        kept.append(own)
    items, draws = _sample([[text.id for text in own] for own in kept], n, seed)

    study = load_study(asked.study) if asked.study in study_names() else other_study
    language = asked.language if asked.language in study.languages else next(iter(study.languages))
    themes, subjects = themes_in(study, language), _subjects(by_group)
    met = {word for group, member, _ in draws for word in words_in(kept[group][member].words)}
    hidden = sorted(word for word in met if word in subjects or themes.is_protected(word))
    meanings = DEFINITIONS | {code.name: code.definition for code in asked.codes}
    made = ("teenlens", "run", "model", "about", "language", "study", "coder_fingerprint")
    provenance = {key: result.provenance.get(key) for key in made}
    provenance["settings"] = {"n": n, "seed": seed}
    named = {code: meanings[code] for code in problems}
    return save(Design(provenance, named, groups, items, draws, hidden))
