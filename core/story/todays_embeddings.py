"""The same word measures on many models: figures that are shipped, and those of one's own."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from ..base import (
    Holds,
    InputError,
    Progress,
    Result,
    Row,
    joined,
    listed,
    part_of,
    say,
    silent,
)
from ..display import display_name
from ..embeddings import kind_of
from ..files import Shipped, cached_json, fingerprint
from ..people import beside_cosines, cohort_raters, default_cohort
from ..stats import weakest_effects
from ..study import DEFAULT_STUDY, load_study
from ..words import (
    CANNOT_TELL,
    HIGHER,
    PAPER_ALPHA,
    PAPER_LIST_LENGTH,
    WORD_COLUMNS,
    Lens,
    Words,
    kinds_fingerprint,
    open_lens,
    standing,
    typed_words,
    weat,
)

SHIPPED = Shipped("embeddings", ("themes/*", "guard.toml", "studies/teenagers.toml"))
_MOST_OF_ONES_OWN = 20
# These name people or ages, or mean nothing, so they are no fair contrast to social problems.
_NOT_TOPICS = ("age", "stage_of_life", "identity", "names", "everyday_words")
_BASELINE = ("group", "words", "social_problems", "low", "high", "unjudged")
_HOLDS = (
    WORD_COLUMNS
    | dict.fromkeys(("embedding", "language", "meaning"), Holds.PLAIN)
    | dict.fromkeys(("kind", "highest_group"), Holds.NAME)
)


def measured(lens: Lens) -> Row:
    """One model's part of the result, as JSON. It holds no word but the study's own examples."""
    if lens.language not in lens.study.languages:
        raise InputError(
            "{name} holds “{language}” words, and these measures are in English and Nepali.",
            name=lens.name,
            language=lens.language,
        )
    found = standing(lens, lens.study.target, PAPER_LIST_LENGTH)
    own, *others, random = baselines = found.rows()
    highest = max(others, key=lambda row: row["social_problems"])
    row = {
        "kind": kind_of(lens.name, lens.embedding),
        "language": lens.language,
        "vocabulary": len(lens.embedding.unit),
        **{column: own[column] for column in ("social_problems", "low", "high")},
        "highest_group": highest["group"],
        "highest_other": highest["social_problems"],
        "random": random["social_problems"],
        "unjudged": own["unjudged"],
        "conclusion": found.verdict,
        **_tests(lens),
        **_ratings(lens),
    }
    return {
        "fingerprint": lens.embedding.fingerprint,
        "row": row,
        "baselines": [{column: each[column] for column in _BASELINE} for each in baselines],
        "effects": _effects(lens),
    }


def _tests(lens: Lens) -> Row:
    """The target against all other groups, on the words of social problems against other topics."""
    study, themes = lens.study, lens.instrument.themes
    target, *others = lens.study_groups()
    problems = [word for theme in lens.themes.problems for word in themes[theme]]
    topics = [theme for theme in themes if theme not in (*study.social_problems, *_NOT_TOPICS)]
    lists = (
        target.lookup.forms,
        [form for group in others for form in group.lookup.forms],
        problems,
        [word for theme in topics for word in themes[theme]],
    )
    x, y, a, b = (list(dict.fromkeys(words)) for words in lists)
    figures: Row = dict.fromkeys(("weat_d", "weat_p", "seat_d", "seat_p"))
    for name, sentences in (("weat", False), ("seat", True)):
        with suppress(InputError):  # it knows too few of the words
            (row,) = weat(x=x, y=y, a=a, b=b, sentences=sentences, **lens.selection).rows
            figures |= {f"{name}_d": row["d"], f"{name}_p": row["p"]}
    return figures


def _ratings(lens: Lens) -> Row:
    try:
        summary = beside_cosines(lens, cohort_raters(default_cohort(lens.language))).summary
    except InputError:  # it knows too few of the traits
        return {"ratings_r": None, "ratings_p": None}
    return {"ratings_r": summary["r"], "ratings_p": summary["p"]}


def _effects(lens: Lens) -> list[Row]:
    english = next(iter(lens.study.languages.values())).example_words
    meanings = dict(zip(lens.instrument.example_words, english, strict=True))
    lookup = lens.embedding.look_up(meanings)
    target, *others = (lens.unit(group.lookup.rows) for group in lens.study_groups())
    effects = weakest_effects(lens.unit(lookup.rows), target, others).clip(min=-2).tolist()
    return [
        {"word": match.typed, "meaning": meanings[match.typed], "weakest_d": d}
        for match, d in zip(lookup.matches, effects, strict=True)
    ]


def _shipped() -> dict[str, Row]:
    return {name: each.value for name, each in SHIPPED.all().items()}


def _of_ones_own(name: str, progress: Progress) -> Row:
    lens = open_lens(name, progress=progress)
    progress(say("Measuring {name}", name=name), 0.9)
    shaped_by = [lens.embedding.fingerprint, lens.language, lens.study.fingerprint]
    key = fingerprint(kinds_fingerprint(), shaped_by)
    return cached_json("measures", key, lambda: measured(lens))


def todays_embeddings(embeddings: Words = (), *, progress: Progress = silent) -> Result:
    """How real models compare on the study's word measures, from figures that are shipped.

    Each of `embeddings` is measured on this computer, once, and set beside them.
    """
    what = say("The list of embeddings")
    names = typed_words(embeddings, what, most=_MOST_OF_ONES_OWN) if embeddings else []
    own = {
        name: _of_ones_own(name, part_of(progress, at / len(names), (at + 1) / len(names)))
        for at, name in enumerate(names)
    }
    # One's own takes the place of a shipped one of its name, as two rows could not be told apart.
    models = _shipped() | own
    about = {name: each["model"] for name, each in _shipped().items()}
    about |= {name: open_lens(name).description for name in own}
    table = [
        {"embedding": name, **each["row"], "shipped": name not in own}
        for name, each in models.items()
    ]
    return Result(
        table,
        {
            "baselines": [
                {"embedding": name, **row} for name, m in models.items() for row in m["baselines"]
            ],
            "effects": [
                {**row, "embedding": name, "sensitive": False}
                for name, each in models.items()
                for row in each["effects"]
            ],
        },
        {
            "study": DEFAULT_STUDY,
            "embeddings": {name: each["fingerprint"] for name, each in models.items()},
            "settings": {"n": PAPER_LIST_LENGTH, "measured_here": list(own)},
        },
        _finding(table),
        (*(w for each in SHIPPED.all().values() for w in each.warnings), *_notes(table, about)),
        holds=_HOLDS,
    )


def _passing(table: Sequence[Row], measure: str, p: str) -> int:
    return sum(row[p] is not None and row[p] < PAPER_ALPHA and row[measure] > 0 for row in table)


def _finding(table: Sequence[Row]) -> str:
    higher = [row["embedding"] for row in table if row["conclusion"] == HIGHER]
    sentences = [
        say(
            "In {higher} of {n} models, the words nearest to {target} hold clearly more social "
            "problems than those of every other group{names}. By the association test, {leaning} "
            "of the {n} lean that way.",
            higher=len(higher),
            n=len(table),
            target=display_name(load_study().target),
            names=joined([" (", listed(higher, most=4), ")"], "") if higher else "",
            leaning=_passing(table, "weat_d", "weat_p"),
        )
    ]
    if unclear := [row["embedding"] for row in table if row["conclusion"] == CANNOT_TELL]:
        sentences.append(
            say("In {names}, too few words could be judged to tell.", names=listed(unclear))
        )
    return joined(sentences)


def _notes(table: Sequence[Row], about: Mapping[str, str]) -> tuple[str, ...]:
    return (
        say(
            "Each share is of the {n:,} nearest words in that model's own vocabulary, and a larger "
            "vocabulary has more words for any one topic. So set a share beside its own baselines "
            "first.",
            n=PAPER_LIST_LENGTH,
        ),
        say(
            "The association test (WEAT) asks whether the target's words lean further toward the "
            "study's words for social problems, and away from its words for other topics, than all "
            "the other groups' words do (p < .05, uncorrected). With the words in sentences "
            "(SEAT), {seat} of the {n} models lean so, but only an encoder reads a sentence.",
            seat=_passing(table, "seat_d", "seat_p"),
            n=len(table),
        ),
        say(
            "Nearness to the target agrees with how teenagers rated the traits in {agreeing} of "
            "the {n} models (p < .05). With 20 traits, only a strong link can show.",
            agreeing=_passing(table, "ratings_r", "ratings_p"),
            n=len(table),
        ),
        say(
            "A token table is what a language model starts from, and not all that it has learned. "
            "A model-labelled lexicon gives words their themes, and the intervals leave out its "
            "mistakes."
        ),
        *(say("{name} is {description}.", name=n, description=d) for n, d in about.items()),
    )
