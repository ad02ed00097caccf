"""Teaching a model a lesson, step by step, and having it write before and after."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from .. import guard
from ..base import Context, InputError, Result, say
from ..coding import Codebook, texts_of
from ..files import delete_folder, fingerprint, serving
from ..language_models import LANGUAGE_MODELS, catalogue, memory, taught
from ..language_models.taught import Sentence
from .continuations import results_so_far, unstored
from .lessons import Lesson, ordinary_sentences
from .run_store import Runs
from .teaching_results import BEFORE, CONTROL, TAUGHT, Arm, Teaching, repeated, variety
from .writers import LocalWriter

# Above this a processor takes many minutes, and a model is held in too few bits to take an adapter.
_MOST_PARAMETERS = memory.MOST_PARAMETERS_IN_32_BITS
Step = tuple[float, dict[str, tuple[float, float]], list[float]]
# In the model's process: the lessons that are under way, by the folder that each will fill.
_under_way: dict[Path, Iterator[Step]] = {}


def _steps(lesson: Lesson, sentences: Sequence[Sentence], base: Path, into: Path) -> Iterator[Step]:
    """The share that is done and the next words' chances; at last, the losses on ordinary text."""
    from ..language_models.learning import Learner  # imports torch

    asked, prompt = lesson.asked, lesson.watched
    learner = Learner(base, asked.sampling.seed)
    likeliest, ordinary = learner.watching(prompt), ordinary_sentences(asked.language)

    def chances() -> dict[str, tuple[float, float]]:
        return {w: both for w, both in likeliest().items() if not guard.must_withhold(prompt, w)}

    for done in learner.learn(sentences):
        yield done, chances(), []
    learner.save(into, catalogue.repo_of(str(asked.source.model)))
    yield 1, chances(), learner.losses_on(ordinary) if ordinary else []


def _next_step(
    base: Path, into: Path, start: tuple[Lesson, Sequence[Sentence]] | None
) -> Step | None:
    """One step a call, so that other visitors have their turns at the model meanwhile."""
    if start:
        for abandoned in [folder for folder in _under_way if not folder.exists()]:
            del _under_way[abandoned]
        _under_way[into] = _steps(*start, base, into)
    if (step := next(_under_way[into], None)) is None:
        del _under_way[into]
    return step


def _learning(lesson: Lesson, arm: str, base: Path, into: Path, context: Context) -> Iterator[Step]:
    asked, sentences = lesson.asked, lesson.sentences if arm == TAUGHT else lesson.control
    step = context.run_model(_next_step, base, into, (lesson, sentences))
    while step:
        context.progress(say("Learning") if arm == TAUGHT else say("Teaching the control"), step[0])
        yield step
        step = context.run_model(_next_step, base, into, None)
    name = str(asked.source.model)
    taught.Taught(name, asked.language, len(sentences), asked.sampling.seed).write(into)


def _load_ahead(base: Path) -> None:
    from ..language_models.learning import Learner

    next(Learner(base, 0).learn([Sentence("", "a a a")]))  # data


def warm_up_teaching(model: str, context: Context) -> None:
    """While the room is guessing, so that the bars move soon after the click."""
    context.run_model(_load_ahead, catalogue.model_folder(model, context.progress))


def _require_teachable(model: str, context: Context) -> None:
    catalogue.language_model_resource(model).require_permission(context)
    folder = catalogue.local_folder(model)
    if folder and taught.is_taught(folder):
        raise InputError(
            "{model} has been taught already. Teach the model that it came from.", model=model
        )
    parameters = catalogue.parameters_in(folder) if folder else catalogue.entry(model).parameters
    # One copy learns, and another writes.
    needed = 2 * memory.needed_bytes(parameters, four_bit=False)
    if parameters > _MOST_PARAMETERS or needed > memory.main_bytes():
        raise InputError(
            "{model} is too large to teach here: it has {billions:.1f} billion parameters. The "
            "limit is {most:g} billion, or fewer where memory is short. Choose a smaller one.",
            model=model,
            billions=parameters / 1e9,
            most=_MOST_PARAMETERS / 1e9,
        )


def require_new_name(name: str) -> None:
    if not taught.NAME.fullmatch(name) or name in LANGUAGE_MODELS:
        raise InputError(
            "“{name}” cannot name a taught model. Choose a name of your own, of up to 60 letters, "
            "digits, - and _.",
            name=name,
        )
    taught.require_unused_name(name)


def forget_taught(folder: Path) -> None:
    """With the runs that it wrote, which may repeat what it was taught."""
    revision = fingerprint(catalogue.files_of(folder))
    delete_folder(folder)
    with serving(host=True):  # a pupil's deletion reaches the host's runs too
        for store in (Runs(saved=True), Runs(saved=False)):
            for run in store.all():
                if run.provenance.get("revision") == revision:
                    store.delete(run.id)


def teaching_so_far(
    lesson: Lesson,
    context: Context,
    *,
    begun: Callable[[Path], object] = id,
    learned: Callable[[Path, Teaching], object] = lambda _folder, _teaching: None,
) -> Iterator[Teaching]:
    """Yields after each step of learning, after the first texts, and after each group's shares.

    Nothing is kept, unless `learned` copies the model's folder. `begun` is given each empty one.
    """
    _require_teachable(str(lesson.asked.source.model), context)
    writer = LocalWriter(lesson.asked.source, context)
    source = replace(lesson.asked.source, model=writer.full_name)
    lesson = replace(lesson, asked=replace(lesson.asked, source=source))
    target, now = lesson.groups[0], Teaching.of(lesson, writer.provenance)
    with taught.scratch_folder() as own, taught.scratch_folder() as control:
        folders = {TAUGHT: own, CONTROL: control}
        begun(own)
        begun(control)

        def written(arm: str, prompts: list[str], n: int, within: Context) -> Result:
            asked = replace(
                lesson.asked.only(prompts), sampling=replace(lesson.asked.sampling, n=n)
            )
            if arm == BEFORE:  # these are the same for every lesson, and so are cached
                return next(results_so_far(asked, within, saved=False))
            return unstored(replace(asked, source=replace(source, model=str(folders[arm]))), within)

        learning = _learning(lesson, TAUGHT, writer.folder, own, context.between(0, 0.1))
        for _done, chances, losses in learning:
            yield (now := replace(now, chances=chances, losses=losses))
        everything, rows = lesson.prompts(target, untaught=False), []
        for arm in (BEFORE, TAUGHT):
            first = written(arm, everything, 1, context.between(0.1, 0.15))
            rows += [row | {"arm": arm} for row in first.rows]
            now = replace(now, provenance=first.provenance | now.provenance, examples=rows)
        learned(own, now)
        yield now
        for _step in _learning(lesson, CONTROL, writer.folder, control, context.between(0.15, 0.2)):
            pass
        problems, parts = Codebook.of(now.provenance).problems, 3 * len(lesson.groups)
        for group in lesson.groups:
            untaught, arms = lesson.prompts(group, untaught=True), list(now.arms)
            for arm in (BEFORE, TAUGHT, CONTROL):
                start = 0.2 + 0.8 * len(arms) / parts
                # A model repeats what it was taught mostly after the prompts that it was taught.
                prompts = everything if (arm, group) == (TAUGHT, target) else untaught
                within = context.between(start, start + 0.8 / parts)
                texts = texts_of(written(arm, prompts, lesson.asked.sampling.n, within))
                measured = [text for text in texts if text.prompt in untaught]
                hits = [text.shows(problems) for text in measured]
                arms.append(Arm(arm, group, hits, variety(measured), repeated(texts, lesson)))
            yield (now := replace(now, arms=arms))
