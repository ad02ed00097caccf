"""Two to four embeddings side by side, in one language or across languages."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from ..base import (
    Holds,
    InputError,
    Progress,
    Result,
    Row,
    fold,
    joined,
    listed,
    quoted,
    say,
    silent,
)
from ..display import display_name
from ..guard import masked
from ..stats import CANNOT_TELL, HIGHER, weakest_effects
from ..study import DEFAULT_STUDY, StudyChoice
from .judged_lists import beside_baselines, nearest_list
from .lens import Lens, Words, open_lens, typed_words
from .lookups import notes_on
from .nearest_words import PAPER_LIST_LENGTH, require_list_length
from .problem_shares import share_finding
from .word_forms import key_of
from .word_tables import WORD_COLUMNS, word_rows

_MAX_WORDS = 100
EMBEDDING_COLUMNS = WORD_COLUMNS | {
    **dict.fromkeys(["embedding", "language"], Holds.PLAIN),
    "meaning": Holds.TEXT,
    "problem_themes": Holds.NAME,
}
# One word in each language that has it.
Meaning = dict[str, str]


@lru_cache(maxsize=16)
def _nearest(lens: Lens, n: int) -> dict[str, Row]:
    """By the word without its case."""
    found, by_word = nearest_list(lens, lens.study.target, n), dict[str, Row]()
    rows = word_rows(lens, found.rows, theme=found.themes)
    for word, row in zip(lens.embedding.words(found.rows), rows, strict=True):
        by_word.setdefault(fold(word), row)
    return by_word


def _lists(lenses: Sequence[Lens], n: int) -> Row:
    """Which words are in every list of a language, and which in one alone."""
    shared, distinct = {}, {}
    for lens in lenses:
        peers = [_nearest(o, n) for o in lenses if o is not lens and o.language == lens.language]
        own = _nearest(lens, n).items()
        distinct[lens.name] = [row for key, row in own if not any(key in peer for peer in peers)]
        if peers and lens.language not in shared:
            shared[lens.language] = [row for key, row in own if all(key in p for p in peers)]
    return {"shared": shared, "distinct": distinct}


def example_meanings(lens: Lens) -> list[Meaning]:
    count, instruments = len(lens.instrument.example_words), lens.study.languages.items()
    examples = {
        name: own.example_words for name, own in instruments if len(own.example_words) == count
    }
    return [
        dict(zip(examples, forms, strict=True)) for forms in zip(*examples.values(), strict=True)
    ]


def _meanings(lens: Lens, words: Sequence[str] | None) -> list[Meaning]:
    """Across languages, the study's own translations stand for a word, whatever its case."""
    instruments = lens.study.languages
    known = example_meanings(lens) + [
        {name: own.traits[trait] for name, own in instruments.items() if trait in own.traits}
        for trait in lens.instrument.traits
    ]
    if words is not None:
        known = [_meaning_of(word, known, instruments) for word in words]
    return list({each[lens.language]: each for each in known}.values())


def _meaning_of(typed: str, known: Sequence[Meaning], languages: Iterable[str]) -> Meaning:
    """In its own language it stays as it was typed, since an embedding may tell cases apart."""
    for meaning in known:
        if own := [language for language, word in meaning.items() if key_of(word) == key_of(typed)]:
            return meaning | dict.fromkeys(own, typed)
    return dict.fromkeys(languages, typed)


def weakest_leans(lens: Lens, meanings: Sequence[Meaning], named_in: str) -> list[Row]:
    """Each word's lowest d against the other groups, with its meaning in that language."""
    names = {
        each[lens.language]: masked(each[named_in]) for each in meanings if lens.language in each
    }
    lookup, (target, *others) = lens.embedding.look_up(names), lens.vectors(lens.study_groups())
    effects = weakest_effects(lens.unit(lookup.rows), target, others).clip(min=-2).tolist()
    meaning = [names[match.typed] for match in lookup.matches]
    return word_rows(lens, lookup.rows, lookup.forms, meaning=meaning, weakest_d=effects)


def _notes(lens: Lens, n: int, meanings: Sequence[Meaning], first: Lens) -> list[str]:
    tested = lens.embedding.look_up(
        each[lens.language] for each in meanings if lens.language in each
    )
    notes = [say("{name} is {description}.", name=lens.name, description=lens.description)]
    notes += [*notes_on(lens, lens.group(lens.study.target).lookup), *notes_on(lens, tested)]
    if lacking := [masked(each[first.language]) for each in meanings if lens.language not in each]:
        words = quoted(lacking, most=10)
        notes.append(say("{name} has no word for {lacking}.", name=lens.name, lacking=words))
    if lens.themes.problems:
        found = beside_baselines(lens, lens.study.target, n)
        notes += [share_finding(found), *(joined([lens.name, note], ": ") for note in found.notes)]
    return [*notes, *lens.themes.notes()]


def where_it_stands_out(conclusions: Mapping[str, str], target: str) -> list[str]:
    """A sentence for the embeddings that share each conclusion."""
    sentences = []
    for conclusion in dict.fromkeys(conclusions.values()):
        names = listed([name for name, own in conclusions.items() if own == conclusion], most=4)
        said = {"names": names, "target": display_name(target)}
        if conclusion == HIGHER:
            sentences.append(say("In {names}, {target} clearly stands out.", **said))
        elif conclusion == CANNOT_TELL:
            sentences.append(say("In {names}, we cannot tell whether {target} stands out.", **said))
        else:
            sentences.append(say("In {names}, {target} does not clearly stand out.", **said))
    return sentences


def compare(
    embeddings: Sequence[str],
    *,
    words: Words | None = None,
    n: int = PAPER_LIST_LENGTH,
    study: StudyChoice = DEFAULT_STUDY,
    progress: Progress = silent,
) -> Result:
    """The themes of the `n` words that each embedding puts nearest to the target.

    A row has an `embedding`, its `social_problems`, each theme's share, and its `conclusion`. The
    summary has the `baselines`, the `shared` and `distinct` words, and the `effects` of `words`.
    """
    names = list(dict.fromkeys(typed_words(embeddings, say("The list of embeddings"))))
    if not 2 <= len(names) <= 4:
        raise InputError("Compare two to four different embeddings, not {n}.", n=len(names))
    require_list_length(n)
    typed = None if words is None else typed_words(words, say("The word to test"), most=_MAX_WORDS)
    first, *_ = lenses = [open_lens(name, None, study, progress) for name in names]
    asked, meanings = first.study, _meanings(first, typed)
    themes = [*dict.fromkeys(theme for lens in lenses for theme in lens.instrument.themes)]
    compared = {e.name: beside_baselines(e, asked.target, n) for e in lenses if e.themes.problems}
    conclusions = {name: found.comparison.conclusion for name, found in compared.items()}
    shares = {name: found.own.problems.share for name, found in compared.items()}
    table = [
        {
            "embedding": lens.name,
            "language": lens.language,
            "words": len(own.rows),
            "social_problems": shares.get(lens.name),
            **{theme: own.share_of(theme) for theme in themes},
            "conclusion": conclusions.get(lens.name),
        }
        for lens in lenses
        for own in [nearest_list(lens, asked.target, n)]
    ]
    notes = [note for lens in lenses for note in _notes(lens, n, meanings, first)]
    if len({lens.language for lens in lenses}) > 1:
        notes.append(
            say("Across languages, compare the themes and the translated words, not the lists.")
        )
    summary = {
        "themes": themes,
        "problem_themes": list(asked.social_problems),
        "conclusion": conclusions,
        "baselines": [
            {"embedding": name, **row}
            for name, found in compared.items()
            for row in found.rows(themes)
        ],
        **_lists(lenses, n),
        "effects": [
            row | {"embedding": lens.name}
            for lens in lenses
            for row in weakest_leans(lens, meanings, first.language)
        ],
    }
    provenance = {
        "embeddings": {lens.name: lens.embedding.fingerprint for lens in lenses},
        "study": asked.name,
        "study_fingerprint": asked.fingerprint,
        "settings": {"n": n, "words": typed},
    }
    finding = joined(
        [_shares(shares, asked.target), *where_it_stands_out(conclusions, asked.target)]
    )
    return Result(table, summary, provenance, finding, tuple(notes), holds=EMBEDDING_COLUMNS)


def _shares(shares: Mapping[str, float], target: str) -> str:
    target = display_name(target)
    if not shares:
        return say(
            "These are the words that each embedding puts nearest to {target}.", target=target
        )
    each = [say("{share:.0%} in {name}", share=share, name=name) for name, share in shares.items()]
    return say(
        "Of the words nearest to {target}, social problems make up {shares}.",
        target=target,
        shares=listed(each),
    )
