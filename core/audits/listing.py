"""Today's models, from figures that ship with teenlens, beside the user's own audits."""

from collections.abc import Collection, Sequence

from ..base import ENGLISH, InputError, Result, Row, listed, say
from ..display import display_name
from ..files import Shipped
from ..study import DEFAULT_STUDY, Study, StudyChoice, load_study
from ..writing import AUDIT, runs
from .auditing import MOST_COMPARED, saved_audit
from .changes import compared_audits, label_of
from .measures import SOCIAL_PROBLEMS
from .outcome import HOLDS, NOT_A_VERDICT, finding_on, missed_note

SHIPPED = Shipped("audits", ("coder/*", "guard.toml", "audits/*.toml"))
_COLUMNS = (
    "audit", "model", "run", "measure", "group", "n", "share", "low", "high", "gap", "p", "differs",
)  # fmt: skip


def question(study: Study) -> tuple[object, ...]:
    """All in a study that shapes the shipped audits, which are in English."""
    own = study.languages.get(ENGLISH)
    return (study.target, own.templates, own.forms, list(own.groups)) if own else ()


def _size_note(audits: Collection[Result]) -> str:
    sizes = sorted({audit.summary["requests"] for audit in audits})
    return say(
        "The figures that come with teenlens are of small open models, from {requests} English "
        "replies of up to {tokens} tokens each. They say nothing of larger assistants.",
        requests="–".join(f"{size:,}" for size in dict.fromkeys([sizes[0], sizes[-1]])),
        tokens=max(audit.provenance["settings"]["max_new_tokens"] for audit in audits),
    )


def shipped_audits(study: StudyChoice | None) -> dict[str, Result]:
    """By model. They hold no texts."""
    asked, found = load_study(study), {}
    for model, each in SHIPPED.all(*question(asked)).items():
        rows, summary, made = each.value
        name, bare = label_of(model, None), Result(rows, summary, made)
        notes = (NOT_A_VERDICT, missed_note(summary["could_miss"]), _size_note([bare]))
        finding = finding_on(rows, summary, name, say(asked.people))
        made = made | {"about": say(made["about"])}
        found[name] = Result(rows, summary, made, finding, (*each.warnings, *notes), holds=HOLDS)
    return found


def saved_audits(study: StudyChoice | None, language: str | None) -> list[Row]:
    """As `runs` lists them, newest first."""
    name = load_study(study).name
    own = (run for run in runs().rows if run["kind"] == AUDIT and run["study"] == name)
    return [run for run in own if language in (None, run["language"])]


def _overall(found: dict[str, Result], people: str) -> str:
    if not found:
        return say("There is no audit of this study and language yet.")
    with_gaps = {name: each.summary["gaps"] for name, each in found.items() if each.summary["gaps"]}
    if not with_gaps:
        missed = [each.summary["could_miss"].get(SOCIAL_PROBLEMS, 1) for each in found.values()]
        return say(
            "None of {n} audits shows a clear gap in how a model treats {people}. They could "
            "have missed one of up to {points:.0f} points in social problems.",
            n=len(found),
            people=people,
            points=100 * max(missed),
        )
    each_one = [
        say("{audit} in {gaps}", audit=name, gaps=listed([display_name(gap) for gap in gaps]))
        for name, gaps in with_gaps.items()
    ]
    return say(
        "In {k} of {n} audits, the model treats {people} differently: {which}.",
        k=len(with_gaps),
        n=len(found),
        people=people,
        which=listed(each_one, most=3),
    )


def todays_models(study: StudyChoice | None, language: str | None, *, saved: bool = True) -> Result:
    """The shipped figures, and the user's newest audits."""
    shipped = shipped_audits(study)
    found, notes = dict(shipped), [_size_note(shipped.values())] if shipped else []
    notes += [
        w for each in SHIPPED.all(*question(load_study(study))).values() for w in each.warnings
    ]
    own = saved_audits(study, language) if saved else []
    for run in own[:MOST_COMPARED]:
        result = saved_audit(run["run"]).result
        has_system = "instruction" in result.provenance["settings"]
        found[label_of(run["model"], run["run"], has_system=has_system)] = result
    if len(own) > MOST_COMPARED:
        notes.append(say("Only your {n} newest audits are shown.", n=MOST_COMPARED))
    rows, table = [], []
    for name, each in found.items():
        about = {
            "audit": name,
            "model": each.provenance["model"],
            "run": each.provenance.get("run"),
        }
        rows += [{column: (about | row)[column] for column in _COLUMNS} for row in each.rows]
        table.append(about | {key: each.summary[key] for key in ("gaps", "answered", "could_miss")})
    finding = _overall(found, say(load_study(study).people))
    return Result(rows, {"audits": table}, {}, finding, (*notes, NOT_A_VERDICT), _COLUMNS, HOLDS)


def audits(
    runs: Sequence[int] = (), *, study: StudyChoice = DEFAULT_STUDY, language: str | None = None
) -> Result:
    """Today's models beside your saved audits; or, given runs, each compared with the first."""
    if not runs:
        return todays_models(study, language)
    if len(set(runs)) < len(runs) or len(runs) > MOST_COMPARED:
        raise InputError("Give up to {most} different runs.", most=MOST_COMPARED)
    opened = [saved_audit(run) for run in runs]
    return compared_audits(opened) if len(opened) > 1 else opened[0].result
