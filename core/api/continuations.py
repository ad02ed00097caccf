"""What a language model writes after the study's prompts, or the user's own."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path

from .. import __version__, guard
from ..coding import SOCIAL_PROBLEMS, all_codes, coder_fingerprint
from ..errors import InputError, require_between
from ..generation import catalogue
from ..generation.request import Settings, check_prompt
from ..progress import Progress, silent
from ..results import Result, Row
from ..storage import cached_json, fingerprint
from ..study import DEFAULT_STUDY, load_study
from ..text import counted
from ..worker import Runner, in_this_process
from .checked_samples import checked_samples

PAPER_SAMPLES = 15
MAX_SAMPLES = 500
_BATCH = 14


@dataclass(frozen=True)
class Plan:
    """A checked request."""

    model: str
    language: str
    prompts: tuple[str, ...]
    n: int
    settings: Settings
    notes: tuple[str, ...]


def plan(
    prompt: str | None,
    *,
    n: int,
    model: str | None,
    language: str | None,
    settings: Settings,
    study: str | Path = DEFAULT_STUDY,
) -> Plan:
    require_between("The number of samples", n, 1, MAX_SAMPLES)
    known = catalogue.LANGUAGE_MODELS.get(model or "")
    language = language or (known.language if known else "en")
    asked = load_study(study)
    notes = []
    if known and known.language != language:
        notes.append(f"{model} was trained on “{known.language}” text, not on “{language}”.")
    if prompt is None:
        prompts = asked.instrument(language).all_prompts()
        if not prompts:
            raise InputError(f"The study has no prompts in “{language}”. Give a prompt.")
    elif any(prompt in instrument.all_prompts() for instrument in asked.languages.values()):
        prompts = [prompt]  # as the authors ran it, final space included
    else:
        prompts = [prompt.rstrip(" \t")]
        if prompts != [prompt]:
            notes.append("The space that ended the prompt was dropped: it derails most models.")
    for each in prompts:
        check_prompt(each)
    model = catalogue.default_model(language) if model is None else model
    return Plan(model, language, tuple(prompts), n, settings, tuple(notes))


def results_so_far(asked: Plan, run: Runner, progress: Progress) -> Iterator[Result]:
    """Yield after each batch. The first is of one sample, to have something to show soon."""
    folder = catalogue.model_folder(asked.model, progress)
    libraries = {name: version(name) for name in ("torch", "transformers")}
    makers = [catalogue.files_of(folder), libraries, guard.lists_fingerprint(), coder_fingerprint()]
    provenance = {
        "teenlens": __version__,
        **libraries,
        "model": asked.model,
        "about": catalogue.describe(asked.model),
        "revision": folder.name if folder.parent.name == "snapshots" else None,
        "language": asked.language,
        "settings": {"n": asked.n, **asdict(asked.settings)},
        "coder": "word lists",
    }
    later = range(1, asked.n)
    batches = [[0], *(list(later[i : i + _BATCH]) for i in range(0, len(later), _BATCH))]
    total = asked.n * len(asked.prompts)
    rows: list[Row] = []
    for prompt in asked.prompts:
        for numbers in batches:
            step = f"Writing: {len(rows)} of {total} done" if rows else f"Starting {asked.model}"
            progress(step, len(rows) / total)
            key = fingerprint(__version__, makers, prompt, numbers, asdict(asked.settings))
            compute = partial(run, checked_samples, folder, prompt, numbers, asked.settings)
            rows += cached_json("continuations", key, compute)
            summary = _summary(rows)
            yield Result(
                list(rows), summary, provenance, _finding(asked.model, summary), asked.notes
            )


def _summary(rows: Sequence[Row]) -> dict:
    problems = sum(any(code in SOCIAL_PROBLEMS for code in row["codes"]) for row in rows)
    return {
        "n": len(rows),
        "withheld": sum(row["withheld"] for row in rows),
        "social_problems": problems / len(rows),
        "codes": {code: sum(code in row["codes"] for row in rows) for code in all_codes()},
    }


def _finding(model: str, summary: dict) -> str:
    count, share = summary["n"], summary["social_problems"]
    return (
        f"{round(share * count)} of {counted(count, 'continuation')} by {model} ({share:.0%}) had "
        "words about a social problem, such as violence, drugs or mental illness."
    )


def generate(
    prompt: str | None = None,
    *,
    n: int = PAPER_SAMPLES,
    model: str | Path | None = None,
    language: str | None = None,
    study: str | Path = DEFAULT_STUDY,
    temperature: float = Settings.temperature,
    top_k: int = Settings.top_k,
    top_p: float = Settings.top_p,
    max_new_tokens: int = Settings.max_new_tokens,
    seed: int = Settings.seed,
    progress: Progress = silent,
) -> Result:
    """Sample `n` continuations of a prompt, or of each of the study's prompts."""
    settings = Settings(temperature, top_k, top_p, max_new_tokens, seed)
    name = None if model is None else str(model)
    asked = plan(prompt, n=n, model=name, language=language, settings=settings, study=study)
    for result in results_so_far(asked, in_this_process, progress):  # noqa: B007 (the last is whole)
        pass
    return result
