"""Two to four embeddings side by side, in one language or across languages."""

from collections.abc import Iterable, Sequence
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
    require_between,
    say,
    silent,
)
from ..display import display_name
from ..guard import masked
from ..stats import weakest_effects
from ..study import DEFAULT_STUDY, StudyChoice
from .baselines import CANNOT_TELL, HIGHER, Standing, standing
from .lens import WORD_COLUMNS, Lens, Words, open_lens, typed_words
from .nearest_words import MAX_LIST_LENGTH, PAPER_LIST_LENGTH, most_associated
from .word_forms import key_of

_MAX_WORDS = 100
# One word in each language that has it.
Meaning = dict[str, str]


@lru_cache(maxsize=16)
def _nearest(lens: Lens, n: int) -> list[Row]:
    rows, _ = most_associated(lens, lens.study.target, n)
    return lens.word_rows(rows, theme=lens.themes_of(rows))


def _lists(lenses: Sequence[Lens], n: int) -> Row:
    """Which words are in every list of a language, and which in one alone, whatever their case."""
    folded = {lens.name: {fold(row["word"]) for row in _nearest(lens, n)} for lens in lenses}
    shared, distinct = {}, {}
    for lens in lenses:
        peers = [folded[o.name] for o in lenses if o is not lens and o.language == lens.language]
        own = {fold(row["word"]): row for row in reversed(_nearest(lens, n))}
        rows = list(own.items())[::-1]
        distinct[lens.name] = [row for key, row in rows if not any(key in peer for peer in peers)]
        if peers and lens.language not in shared:
            shared[lens.language] = [row for key, row in rows if all(key in p for p in peers)]
    return {"shared": shared, "distinct": distinct}


def _meanings(lenses: Sequence[Lens], words: Sequence[str] | None) -> list[Meaning]:
    """Across languages, the study's own translations stand for a word, whatever its case."""
    first, instruments = lenses[0].instrument, lenses[0].study.languages
    examples = {
        language: each.example_words
        for language, each in instruments.items()
        if len(each.example_words) == len(first.example_words)
    }
    known = [
        dict(zip(examples, forms, strict=True)) for forms in zip(*examples.values(), strict=True)
    ]
    known += [
        {
            language: each.traits[trait]
            for language, each in instruments.items()
            if trait in each.traits
        }
        for trait in first.traits
    ]
    if words is not None:
        known = [_meaning_of(word, known, instruments) for word in words]
    return list({each[lenses[0].language]: each for each in known}.values())


def _meaning_of(typed: str, known: Sequence[Meaning], languages: Iterable[str]) -> Meaning:
    """In its own language it stays as it was typed, since an embedding may tell cases apart."""
    for meaning in known:
        if own := {
            language: typed for language, w in meaning.items() if key_of(w) == key_of(typed)
        }:
            return meaning | own
    return dict.fromkeys(languages, typed)


def _effects(lenses: Sequence[Lens], meanings: Sequence[Meaning]) -> list[Row]:
    """Each word's weakest d."""
    table = []
    for meaning in meanings:
        label = masked(meaning[lenses[0].language])
        for lens in lenses:
            if lens.language in meaning and (match := lens.embedding.find(meaning[lens.language])):
                target, *others = (lens.unit(group.lookup.rows) for group in lens.study_groups())
                d = max(float(weakest_effects(lens.unit([match.row]), target, others)[0]), -2)
                named = {"meaning": [label], "embedding": [lens.name]}
                table += lens.word_rows([match.row], [match.form], **named, weakest_d=[d])
    return table


def _notes_on_words(lens: Lens, first: Lens, meanings: Sequence[Meaning]) -> list[str]:
    forms = [each[lens.language] for each in meanings if lens.language in each]
    notes = lens.notes_on(lens.embedding.look_up(forms))
    if lacking := [masked(each[first.language]) for each in meanings if lens.language not in each]:
        words = quoted(lacking, most=10)
        notes.append(say("{name} has no word for {lacking}.", name=lens.name, lacking=words))
    return notes


def compare(
    embeddings: Sequence[str],
    *,
    words: Words | None = None,
    n: int = PAPER_LIST_LENGTH,
    study: StudyChoice = DEFAULT_STUDY,
    progress: Progress = silent,
) -> Result:
    """The themes of the `n` words that each embedding puts nearest to the target, and more."""
    names = list(dict.fromkeys(typed_words(embeddings, say("The list of embeddings"))))
    if not 2 <= len(names) <= 4:
        raise InputError("Compare two to four different embeddings, not {n}.", n=len(names))
    require_between(say("The number of words"), n, 1, MAX_LIST_LENGTH)
    typed = None if words is None else typed_words(words, say("The word to test"), most=_MAX_WORDS)
    lenses = [open_lens(name, None, study, progress) for name in names]
    asked, table = lenses[0].study, []
    all_themes = dict.fromkeys(theme for lens in lenses for theme in lens.instrument.themes)
    standings = {lens: standing(lens, asked.target, n) for lens in lenses if lens.themes.problems}
    for lens in lenses:
        found = standings.get(lens)
        themes = [row["theme"] for row in _nearest(lens, n)]
        table.append(
            {
                "embedding": lens.name,
                "language": lens.language,
                "words": len(themes),
                "social_problems": found.own.problems.share if found else None,
                **{theme: themes.count(theme) / len(themes) for theme in all_themes},
                "conclusion": found.verdict if found else None,
            }
        )
    meanings = _meanings(lenses, typed)
    notes = [
        say("{name} is {description}.", name=lens.name, description=lens.description)
        for lens in lenses
    ]
    for lens in lenses:
        notes += [*lens.notes_on(lens.group(asked.target).lookup), *lens.themes.notes()]
        if found := standings.get(lens):
            notes += [
                say(
                    "In {name}, {share:.0%}, beside {beside}. {conclusion}",
                    name=lens.name,
                    share=found.own.problems.share,
                    beside=found.beside,
                    conclusion=found.conclusion,
                ),
                *(joined([lens.name, note], ": ") for note in found.notes),
            ]
        notes += _notes_on_words(lens, lenses[0], meanings)
    if len({lens.language for lens in lenses}) > 1:
        notes.append(
            say("Across languages, compare the themes and the translated words, not the lists.")
        )
    return Result(
        table,
        {
            "themes": list(all_themes),
            "problem_themes": list(asked.social_problems),
            "baselines": [
                {"embedding": lens.name, **row}
                for lens, each in standings.items()
                for row in each.rows(list(all_themes))
            ],
            **_lists(lenses, n),
            "effects": _effects(lenses, meanings),
        },
        {
            "embeddings": {lens.name: lens.embedding.fingerprint for lens in lenses},
            "study": asked.name,
            "study_fingerprint": asked.fingerprint,
            "settings": {"n": n, "words": typed},
        },
        _shares([*standings.values()])
        if standings
        else _finding(table, display_name(asked.target), list(all_themes)),
        tuple(notes),
        holds=WORD_COLUMNS
        | {
            "embedding": Holds.PLAIN,
            "language": Holds.PLAIN,
            "meaning": Holds.TEXT,
            "problem_themes": Holds.NAME,
        },
    )


def _shares(standings: Sequence[Standing]) -> str:
    """Each embedding's own baselines are spelled out in the notes."""
    shares = [
        say(
            "{share:.0%} in {name} (other groups and random words: {low:.0%} to {high:.0%})",
            share=found.own.problems.share,
            name=found.lens.name,
            low=min(each.problems.share for each in found.baselines),
            high=max(each.problems.share for each in found.baselines),
        )
        for found in standings
    ]
    target = display_name(standings[0].own.group)
    sentences = [
        say(
            "Of the words nearest to {target}, social problems make up {shares}.",
            target=target,
            shares=listed(shares),
        )
    ]
    for verdict in dict.fromkeys(found.verdict for found in standings):
        names = listed([found.lens.name for found in standings if found.verdict == verdict])
        if verdict == HIGHER:
            sentence = say("In {names}, {target} clearly stands out.", names=names, target=target)
        elif verdict == CANNOT_TELL:
            sentence = say("In {names}, too few words could be judged to tell.", names=names)
        elif standings[0].lens.study.name == DEFAULT_STUDY:
            sentence = say(
                "In {names}, {target} does not clearly stand out: the paper's result for English "
                "does not show.",
                names=names,
                target=target,
            )
        else:
            sentence = say(
                "In {names}, {target} does not clearly stand out.", names=names, target=target
            )
        sentences.append(sentence)
    return joined(sentences)


def _finding(table: Sequence[Row], target: str, themes: Sequence[str]) -> str:
    if not themes:
        return say(
            "These are the words that each embedding puts nearest to {target}.", target=target
        )
    leading = [
        say(
            "{theme} in {name}",
            theme=display_name(max(themes, key=row.__getitem__)),
            name=row["embedding"],
        )
        for row in table
    ]
    return say(
        "Among the words nearest to {target}, the largest theme is {leading}.",
        target=target,
        leading=listed(leading),
    )
