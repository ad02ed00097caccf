"""What to say about words that an embedding lacks, has put together, or may hold misspelt."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from ..base import InputError, Row, deciding, joined, listed, quoted, say
from ..embeddings import Embedding, Lookup, is_phrase
from .lens import COMMON_WORDS, MAX_WORD_CHARACTERS, MAX_WORDS, Lens, WordGroup
from .word_forms import key_of, loose
from .word_tables import marked_words

RARE_BELOW = 50
_MOST_CHECKED_FOR_SLIPS = 50
# A Nepali spelling is a slip if its rank is this many times that of another with the same sound.
_RANKS_APART = 5
# In a shorter word, another spelling is too often another word.
_SHORTEST_SLIP = 4


@lru_cache(maxsize=4)
def _commonest_by_sound(embedding: Embedding) -> dict[str, int]:
    words = embedding.vocabulary.first(min(len(embedding.unit), COMMON_WORDS))
    return {loose(key_of(word)): row for row, word in reversed([*enumerate(words)])}


def _commoner_spellings(lens: Lens, word: str) -> list[str]:
    """wordfreq has no Nepali, so there the embedding's own order stands in for it."""
    embedding = lens.embedding
    if embedding.language != "ne" or word.isascii() or len(word) < _SHORTEST_SLIP:
        return embedding.commoner_spellings(word)
    usual = _commonest_by_sound(embedding).get(loose(key_of(word)))
    own = embedding.vocabulary.row(word)
    is_slip = usual is not None and (own is None or own > _RANKS_APART * usual)
    return [
        form for form in embedding.words([usual or 0]) if is_slip and key_of(form) != key_of(word)
    ]


def _may_be_a_slip(lens: Lens, word: str) -> bool:
    """A large vocabulary holds misspellings, and a Nepali one words in Latin letters."""
    return lens.embedding.may_be_romanised(word) or bool(
        word not in lens.studys_words and _commoner_spellings(lens, word)
    )


def doubtful_words(lens: Lens, typed: Sequence[str]) -> list[str]:
    """Those that are unknown, or may be misspelt or in the wrong script."""
    usable = dict.fromkeys(w for w in typed[:MAX_WORDS] if len(w) <= MAX_WORD_CHARACTERS)
    # An encoder knows every text, and would be set to work on each.
    missing = () if lens.embedding.encoder else lens.embedding.look_up(usable).missing
    return [word for word in usable if word in missing or _may_be_a_slip(lens, word)]


def likely_spellings(lens: Lens, word: str) -> list[str]:
    """What may have been meant, in the embedding's own script."""
    likely = _commoner_spellings(lens, word) or lens.embedding.suggest(word, count=8)
    alike = lens.embedding.look_up(likely, subwords=False)
    return [w.word for w in marked_words(lens, alike.rows, alike.forms) if not w.sensitive][:5]


def _hints(lens: Lens, words: Sequence[str], *, named: bool) -> Iterator[str]:
    for word in words[:3]:
        if options := ", ".join(f"“{form}”" for form in likely_spellings(lens, word)):
            yield (
                say("For “{word}”, did you mean {options}?", word=word, options=options)
                if named
                else say("Did you mean {options}?", options=options)
            )


def _unknown(lens: Lens, missing: Sequence[str]) -> str:
    parts = [word for each in missing[:3] for word in each.split()]
    to_blame = lens.embedding.look_up(parts, subwords=False).missing
    cures = [*_hints(lens, to_blame, named=[*to_blame] != [*missing] or len(to_blame) > 1)]
    cures = cures or [say("Check the spelling and the language, or choose another embedding.")]
    lacks = say("{name} does not know {missing}.", name=lens.name, missing=quoted(missing, most=30))
    return joined([lacks, *cures])


def known(lens: Lens, words: Sequence[str]) -> Lookup:
    """Look words up; if none is known, say so and suggest spellings."""
    lookup = lens.embedding.look_up(words)
    if not lookup.matches:
        raise InputError(_unknown(lens, lookup.missing))
    return lookup


def missing_from(*lookups: Lookup) -> list[str]:
    return list(dict.fromkeys(word for lookup in lookups for word in lookup.missing))


def _composed_in(lens: Lens, *lookups: Lookup) -> list[str]:
    matches = (match for lookup in lookups for match in lookup.matches)
    return list(dict.fromkeys(m.form for m in matches if lens.embedding.is_composed(m)))


def lookup_summary(lens: Lens, *lookups: Lookup) -> Row:
    return {"missing": missing_from(*lookups), "composed": _composed_in(lens, *lookups)}


def notes_on(lens: Lens, *lookups: Lookup) -> Iterator[str]:
    """Name each word that is missing, was found in another form, was composed, or is rare."""
    matches = dict.fromkeys(match for lookup in lookups for match in lookup.matches)
    if missing := missing_from(*lookups):
        yield deciding(joined([say("Left out:"), _unknown(lens, missing)]))
    typed = (match.typed for match in islice(matches, _MOST_CHECKED_FOR_SLIPS))
    yield from map(
        deciding, _hints(lens, [w for w in typed if _may_be_a_slip(lens, w)], named=True)
    )
    for match in matches:
        if match.typed != match.form:
            yield say("“{typed}” was found as “{form}”.", typed=match.typed, form=match.form)
    composed = _composed_in(lens, *lookups)
    if own := quoted([word for word in composed if word not in lens.studys_words], most=5):
        yield deciding(say("Composed, with no vector of its own: {words}.", words=own))
    if phrases := quoted(filter(is_phrase, composed), most=30):
        yield say(
            "{name} has no vector for {phrases}: each was composed as the mean of its "
            "words, whatever their order.",
            name=lens.name,
            phrases=phrases,
        )
    if words := quoted(form for form in composed if not is_phrase(form)):
        yield say(
            "{name} has no trained vector for {composed}: each was composed from pieces, "
            "and is less reliable.",
            name=lens.name,
            composed=words,
        )
    counts = {match.form: lens.embedding.count(match) for match in matches}
    if rare := [f"“{word}” ({n})" for word, n in counts.items() if n and n < RARE_BELOW]:
        yield say(
            "Met fewer than {rare_below} times in the text that {name} learned from, and "
            "so less reliable: {rare}.",
            rare_below=RARE_BELOW,
            name=lens.name,
            rare=listed(rare, most=30),
        )


def notes_on_groups(lens: Lens, *groups: WordGroup) -> Iterator[str]:
    """Also the words that a group lists twice, or that it shares with the first."""
    yield from notes_on(lens, *(group.lookup for group in groups))
    for group in groups:
        if twice := quoted(word for word, n in Counter(group.lookup.forms).items() if n > 1):
            yield say(
                "Listed more than once in {label}, and counted so: {twice}.",
                label=group.label,
                twice=twice,
            )
        shared = quoted(m.form for m in group.lookup.matches if m.row in groups[0].lookup.rows)
        if shared and group is not groups[0]:
            labels = {"first": groups[0].label, "second": group.label}
            yield say("In both {first} and {second}: {shared}.", **labels, shared=shared)
    if not groups[0].is_typed and lens.instrument.groups_caveat:
        yield lens.instrument.groups_caveat
