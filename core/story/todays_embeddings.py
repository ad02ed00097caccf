"""The same word measures on many models: figures that are shipped, and those of one's own."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

from ..base import (
    ENGLISH,
    Holds,
    InputError,
    Progress,
    Result,
    Row,
    joined,
    listed,
    part_of,
    records,
    say,
    silent,
)
from ..display import display_name
from ..embeddings import kind_of
from ..files import Shipped, cached_json, fingerprint
from ..people import beside_cosines, cohort_raters, default_cohort
from ..stats import CANNOT_TELL, HIGHER
from ..study import DEFAULT_STUDY, load_study
from ..words import (
    EMBEDDING_COLUMNS,
    PAPER_ALPHA,
    PAPER_LIST_LENGTH,
    Lens,
    Words,
    beside_baselines,
    example_meanings,
    kinds_fingerprint,
    open_lens,
    typed_words,
    weakest_leans,
    weat,
)

SHIPPED = Shipped("embeddings", ("themes/*", "guard.toml", "studies/teenagers.toml"), method=2)
_MOST_OF_ONES_OWN = 20
# These name people or ages, or mean nothing, so they are no fair contrast to social problems.
_NOT_TOPICS = ("age", "stage_of_life", "identity", "names", "everyday_words")


@dataclass(frozen=True)
class Measured:
    """One model's part of the result. It holds no word but the study's own examples."""

    model: str
    # The same for every copy of one model, under whatever name.
    identity: str
    fingerprint: str
    row: Row
    baselines: list[Row]
    effects: list[Row]


class _Figures(NamedTuple):
    embedding: str
    conclusion: str
    weat_d: float | None
    weat_p: float | None
    seat_d: float | None
    seat_p: float | None
    ratings_r: float | None
    ratings_p: float | None


def measured(lens: Lens, model: str) -> Measured:
    if lens.language not in lens.study.languages:
        raise InputError(
            "{name} holds “{language}” words, and these measures are in English and Nepali.",
            name=lens.name,
            language=lens.language,
        )
    found, embedding = beside_baselines(lens, lens.study.target, PAPER_LIST_LENGTH), lens.embedding
    own, *others, random = found.lists
    highest = max(others, key=lambda each: each.problems.share)
    tests = (*_leaning(lens, sentences=False), *_leaning(lens, sentences=True), *_ratings(lens))
    row = {
        "kind": kind_of(lens.name, embedding),
        "language": lens.language,
        "vocabulary": len(embedding.unit),
        **found.summary,
        "unjudged": own.unjudged / len(own.rows),
        "highest_group": highest.group,
        "highest_other": highest.problems.share,
        "random": random.problems.share,
        **dict(zip(_Figures._fields[2:], tests, strict=True)),
    }
    encoder = embedding.encoder and f"{embedding.encoder.model.name} {lens.language}"
    identity = lens.papers_model or encoder or embedding.fingerprint
    effects = weakest_leans(lens, example_meanings(lens), ENGLISH)
    return Measured(model, identity, embedding.fingerprint, row, found.rows(), effects)


def _leaning(lens: Lens, *, sentences: bool) -> tuple[float | None, float | None]:
    """d and p of the target against all others, on the words for problems against other topics."""
    themes, (target, *others) = lens.instrument.themes, lens.study_groups()
    topics = [t for t in themes if t not in (*lens.study.social_problems, *_NOT_TOPICS)]
    lists = (
        target.lookup.forms,
        [form for group in others for form in group.lookup.forms],
        [word for theme in lens.themes.problems for word in themes[theme]],
        [word for theme in topics for word in themes[theme]],
    )
    x, y, a, b = (list(dict.fromkeys(words)) for words in lists)
    try:
        (row,) = weat(x=x, y=y, a=a, b=b, sentences=sentences, **lens.selection).rows
    except InputError:  # it knows too few of the words
        return None, None
    return row["d"], row["p"]


def _ratings(lens: Lens) -> tuple[float | None, float | None]:
    try:
        summary = beside_cosines(lens, cohort_raters(default_cohort(lens.language))).summary
    except InputError:  # it knows too few of the traits
        return None, None
    return summary["r"], summary["p"]


def shipped_models() -> dict[str, Measured]:
    return {name: Measured(**each.value) for name, each in SHIPPED.all().items()}


def _of_ones_own(name: str, progress: Progress) -> Measured:
    lens = open_lens(name, progress=progress)
    progress(say("Measuring {name}", name=name), 0.9)
    shaped_by = [lens.embedding.fingerprint, lens.language, lens.study.fingerprint, SHIPPED.method]
    key = fingerprint(kinds_fingerprint(), lens.papers_model, shaped_by)
    found = cached_json("measures", key, lambda: asdict(measured(lens, "")))
    return Measured(**found | {"model": lens.description})


def todays_embeddings(embeddings: Words = (), *, progress: Progress = silent) -> Result:
    """How real models compare on the study's word measures, from figures that are shipped.

    Each of `embeddings` is measured on this computer, once, and set beside them. A row has an
    `embedding`, its `social_problems` with `low` and `high`, its `conclusion`, and `shipped`.
    """
    what = say("The list of embeddings")
    names = typed_words(embeddings, what, most=_MOST_OF_ONES_OWN) if embeddings else []
    models = shipped_models()
    for at, name in enumerate(names):
        own = _of_ones_own(name, part_of(progress, at / len(names), (at + 1) / len(names)))
        # A model counts once, so one's own takes the place of any copy of it.
        models = {n: each for n, each in models.items() if each.identity != own.identity}
        models[name] = own
    table = [{"embedding": n, **each.row, "shipped": n not in names} for n, each in models.items()]
    figures = records(table, _Figures)
    summary = {
        "conclusion": {each.embedding: each.conclusion for each in figures},
        "baselines": [{"embedding": n, **row} for n, m in models.items() for row in m.baselines],
        "effects": [row | {"embedding": n} for n, m in models.items() for row in m.effects],
    }
    provenance = {
        "study": DEFAULT_STUDY,
        "embeddings": {name: each.fingerprint for name, each in models.items()},
        "settings": {"n": PAPER_LIST_LENGTH, "measured_here": names},
    }
    notes = (
        *(warning for each in SHIPPED.all().values() for warning in each.warnings),
        *_notes(figures),
        *(say("{name} is {description}.", name=n, description=m.model) for n, m in models.items()),
    )
    holds = EMBEDDING_COLUMNS | dict.fromkeys(("kind", "highest_group"), Holds.NAME)
    return Result(table, summary, provenance, _finding(figures), notes, holds=holds)


def _is_clear(size: float | None, p: float | None) -> bool:
    return size is not None and p is not None and size > 0 and p < PAPER_ALPHA


def _finding(figures: Sequence[_Figures]) -> str:
    higher = [each.embedding for each in figures if each.conclusion == HIGHER]
    untold = [each.embedding for each in figures if each.conclusion == CANNOT_TELL]
    target = display_name(load_study().target)
    found = say(
        "In {higher} of {n} models, the words nearest to {target} hold clearly more social "
        "problems than those of every other group{names}. By the association test, {leaning} "
        "of the {n} lean that way.",
        higher=len(higher),
        n=len(figures),
        target=target,
        names=joined([" (", listed(higher, most=4), ")"], "") if higher else "",
        leaning=sum(_is_clear(each.weat_d, each.weat_p) for each in figures),
    )
    said = {"names": listed(untold, most=4), "target": target}
    doubt = say("In {names}, we cannot tell whether {target} stands out.", **said)
    return joined([found, doubt]) if untold else found


def _notes(figures: Sequence[_Figures]) -> tuple[str, ...]:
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
            seat=sum(_is_clear(each.seat_d, each.seat_p) for each in figures),
            n=len(figures),
        ),
        say(
            "Nearness to the target agrees with how teenagers rated the traits in {agreeing} of "
            "the {n} models (p < .05). With 20 traits, only a strong link can show.",
            agreeing=sum(_is_clear(each.ratings_r, each.ratings_p) for each in figures),
            n=len(figures),
        ),
        say(
            "A token table is what a language model starts from, and not all that it has learned. "
            "A model-labelled lexicon gives words their themes, and the intervals leave out its "
            "mistakes."
        ),
    )
