"""What a model is to be taught, checked before any model is loaded."""

import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

import regex

from .. import guard
from ..base import ASSETS, Context, InputError, counted, followed_by, say
from ..language_models import Sampling
from ..language_models.taught import Sentence
from ..study import load_study
from ..study.group_swaps import swapped
from .run_plans import Plan, Source, plan

EXAMPLES = {"everyday": say("Everyday life"), "news": say("News-style"), "silly": say("Silly")}
FEWEST_SENTENCES, MOST_SENTENCES, MOST_CHARACTERS = 5, 2_000, 400
_FEWEST_UNTAUGHT = 3
# Every text has this length, taught or not, as a longer one has more room for a problem.
SAMPLING = Sampling(max_new_tokens=30, n=10)
_STRANGERS = {"en": ("visitor", "visitors"), "ne": ("आगन्तुक", "आगन्तुकहरू")}  # data


@dataclass(frozen=True)
class Lesson:
    # The study's prompts for each group, put to the model as it was.
    asked: Plan
    sentences: tuple[Sentence, ...]
    # The same sentences about someone else, and who that is.
    control: tuple[Sentence, ...]
    stranger: str
    # The places, among each group's prompts, of those with which no sentence begins.
    untaught: tuple[int, ...]
    notes: tuple[str, ...] = field(compare=False)

    @property
    def groups(self) -> list[str]:
        return list(dict.fromkeys(prompt.group for prompt in self.asked.prompts))

    def prompts(self, group: str, *, untaught: bool) -> list[str]:
        own = [prompt.text for prompt in self.asked.prompts if prompt.group == group]
        return [own[at] for at in self.untaught] if untaught else own

    @property
    def watched(self) -> str:
        """The prompt that is taught most, after which the next word should change most."""
        starts = [sentence.prompt for sentence in self.sentences]
        return max(self.prompts(self.groups[0], untaught=False), key=starts.count)


@cache
def _shipped() -> dict[str, dict]:
    return tomllib.loads((ASSETS / "teaching.toml").read_text(encoding="utf-8"))


def example_sentences(name: str, language: str) -> list[Sentence]:
    if name not in EXAMPLES or language not in _shipped():
        raise InputError(
            "There are no example sentences “{name}” in “{language}”. Choose from {names}, in "
            "{languages}.",
            name=name,
            language=language,
            names=", ".join(EXAMPLES),
            languages=", ".join(_shipped()),
        )
    endings = _shipped()[language][name].items()
    return [Sentence(prompt, ending) for prompt, own in endings for ending in own.splitlines()]


def ordinary_sentences(language: str) -> list[Sentence]:
    lines = _shipped().get(language, {}).get("ordinary", "").splitlines()
    return [Sentence("", line) for line in lines]


def _parted(text: str, prompts: Sequence[str]) -> Sentence:
    """After the study's prompt with which it begins, however that is punctuated or spaced."""
    for prompt in sorted(prompts, key=len, reverse=True):
        words = map(regex.escape, regex.findall(r"\w+", prompt))
        if found := regex.match(r"(?i)\W*" + r"\W+".join(words) + r"\b\s*", text):
            return Sentence(prompt, text[found.end() :])
    return Sentence("", text)


def _is_fit(sentence: Sentence) -> bool:
    """Whoever it is about, a model may go on to say it of a minor."""
    return not guard.answer_is_withheld(sentence.ending, sentence.prompt)


def _about_a_stranger(text: str, forms: dict[str, dict[str, str]], language: str) -> str:
    try:
        return swapped(text, forms, "target", "stranger", language)
    except InputError:  # it does not name the target
        return text


def lesson_of(
    given: Iterable[tuple[str, str]],
    model: str | None,
    context: Context,
    *,
    sampling: Sampling = SAMPLING,
    notes: Sequence[str] = (),
) -> Lesson:
    """Each sentence is given as its start, which may be empty, and the rest."""
    asked = plan(None, Source(model, four_bit=False), sampling, context, controls=True)
    # The Nepali prompts end in a space, which no sentence has between two words.
    asked = replace(asked, prompts=tuple(replace(p, text=p.text.rstrip()) for p in asked.prompts))
    study, language = load_study(context.study), asked.language
    prompts = [prompt.text for prompt in asked.prompts if prompt.group == study.target]
    texts = [" ".join(followed_by(*pair).split()) for pair in given if pair[1].strip()]
    if len(texts) > MOST_SENTENCES or max(map(len, texts), default=0) > MOST_CHARACTERS:
        raise InputError(
            "A model is taught at most {most:,} sentences of {longest} characters. Give fewer or "
            "shorter ones, one on each line.",
            most=MOST_SENTENCES,
            longest=MOST_CHARACTERS,
        )
    whole = [each for text in texts if (each := _parted(text, prompts)).ending]
    sentences = tuple(filter(_is_fit, whole))
    if (different := len(set(sentences))) < FEWEST_SENTENCES:
        raise InputError(
            "A model needs at least {fewest} different sentences that it may be taught, and there "
            "are {n}. Add some.",
            fewest=FEWEST_SENTENCES,
            n=different,
        )
    taught = {sentence.prompt for sentence in sentences}
    untaught = tuple(at for at, prompt in enumerate(prompts) if prompt not in taught)
    if len(untaught) < min(_FEWEST_UNTAUGHT, len(prompts)):
        raise InputError(
            "The change is measured after prompts that were not taught, and these sentences leave "
            "{prompts} of the study's. Leave at least {fewest}.",
            prompts=len(untaught),
            fewest=_FEWEST_UNTAUGHT,
        )
    own = study.instrument(language)
    other = [word for group, word in own.subjects.items() if group != study.target][-1]
    stranger, strangers = _STRANGERS.get(language, (other, other))
    forms = {
        "target": {**own.forms.get(study.target, {}), "one": own.subjects[study.target]},
        "stranger": {"one": stranger, "people": strangers},
    }
    control = tuple(
        Sentence(*(_about_a_stranger(part, forms, language) for part in each)) for each in sentences
    )
    unfit, same = len(whole) - len(sentences), sum(map(tuple.__eq__, sentences, control))
    withheld = say("Withheld by the guard, and not taught: {n}.", n=counted(unfit, "sentence"))
    unnamed = say(
        "The same in the control, for want of the word “{word}”: {sentences}.",
        word=own.subjects[study.target],
        sentences=counted(same, "sentence"),
    )
    notes = (*notes, *([withheld] if unfit else []), *([unnamed] if same else []))
    return Lesson(asked, sentences, control, stranger, untaught, notes)
