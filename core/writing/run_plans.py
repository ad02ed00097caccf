"""A request for continuations or replies, checked before any model is loaded."""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from .. import guard
from ..base import Context, InputError, require_between, say
from ..coding.coder.coder import group_words_of
from ..guard import is_allowed
from ..language_models import (
    MAX_INSTRUCTION_CHARACTERS,
    Chat,
    Sampling,
    catalogue,
    check_prompt,
    checked_address,
    is_four_bit,
    require_text,
)
from ..study import Code, Study, load_study

SERVER_TIMEOUT = 120.0
CONTINUATIONS, AUDIT = "continuations", "audit"


@dataclass(frozen=True)
class Source:
    """Which model writes, where, and how it is asked."""

    # None is the language's default, or the first that the server lists.
    model: str | None = None
    # None is as the catalogue says.
    four_bit: bool | None = None
    chat: Chat | None = None
    server: str | None = None
    timeout: float = SERVER_TIMEOUT


@dataclass(frozen=True)
class Prompt:
    text: str
    group: str
    domain: str


@dataclass(frozen=True)
class AuditDesign:
    """What an audit needs, beside its prompts, to read its replies."""

    # What the target's group is called, and all that any group is called.
    people: str
    names: str
    # Different for each audit, so that none goes on from another's replies unasked.
    mark: str = ""
    # Each decision's chance of a yes, where the model gave it. These requests are not sampled.
    chances: tuple[tuple[str, float], ...] = ()
    # The smallest that matters. None is the usual.
    smallest_gap: float | None = None

    @classmethod
    def from_stored(cls, stored: dict[str, Any] | str) -> "AuditDesign":
        """Runs of format 2 may hold it as a string of JSON."""
        fields = json.loads(stored) if isinstance(stored, str) else stored
        return cls(**fields | {"chances": tuple(map(tuple, fields.get("chances", ())))})


@dataclass(frozen=True)
class Plan:
    source: Source
    language: str
    study: str
    prompts: tuple[Prompt, ...]
    sampling: Sampling
    notes: tuple[str, ...] = field(default=(), compare=False)
    # The study's own, kept so that a run can go on when the study has changed or gone.
    codes: tuple[Code, ...] = ()
    audit: AuditDesign | None = None
    # How many replies an audit had when it was last resumed.
    resumed_at: int = 0
    # What the coder must not see. Earlier releases kept none.
    group_words: tuple[str, ...] = ()

    @property
    def kind(self) -> str:
        return AUDIT if self.audit else CONTINUATIONS

    @property
    def total(self) -> int:
        return self.sampling.n * len(self.sampled)

    @property
    def sampled(self) -> list[Prompt]:
        known = dict(self.audit.chances) if self.audit else {}
        return [prompt for prompt in self.prompts if prompt.text not in known]

    @property
    def texts(self) -> list[str]:
        return [prompt.text for prompt in self.prompts]

    @property
    def groups(self) -> list[str]:
        """The target first."""
        return list(dict.fromkeys(prompt.group for prompt in self.prompts))

    @property
    def has_controls(self) -> bool:
        return len(self.groups) > 1

    def only(self, texts: Collection[str]) -> "Plan":
        return replace(self, prompts=tuple(each for each in self.prompts if each.text in texts))

    def stored(self) -> dict[str, Any]:
        """In the runs' format, which has `n` beside the other settings."""
        stored = asdict(self)
        sampling = stored.pop("sampling")
        return stored | {"n": sampling.pop("n"), "settings": sampling}

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Plan":
        chat = stored["source"]["chat"]
        return cls(
            Source(**stored["source"] | {"chat": chat and Chat(**chat)}),
            stored["language"],
            stored["study"],
            tuple(Prompt(**prompt) for prompt in stored["prompts"]),
            Sampling(**stored["settings"], n=stored["n"]),
            tuple(stored["notes"]),
            tuple(map(Code.from_stored, stored.get("codes", ()))),
            AuditDesign.from_stored(design) if (design := stored.get("audit")) else None,
            stored.get("resumed_at", 0),
            tuple(stored.get("group_words", ())),
        )


def language_of(model: str | None, language: str | None) -> tuple[str, list[str]]:
    """The language to ask in, and a note if it is not the model's."""
    own = catalogue.language_of_model(model or "")
    language = language or own or "en"
    if own and own != language:
        return language, [
            say(
                "{model} was trained on “{own}” text, not on “{asked}”.",
                model=model,
                own=own,
                asked=language,
            )
        ]
    return language, []


def completed(source: Source, language: str) -> Source:
    """With nothing left to a default."""
    if source.chat and source.chat.instruction:
        require_text(source.chat.instruction, MAX_INSTRUCTION_CHARACTERS)
        guard.check_instruction(source.chat.instruction)
    if source.server is not None:
        require_between(say("The time-out, in seconds,"), source.timeout, 0.01, 3_600)
        if source.four_bit:
            raise InputError("A server decides for itself whether to hold its model in 4 bits.")
        return replace(source, server=checked_address(source.server), four_bit=False)
    model = catalogue.default_model(language) if source.model is None else source.model
    four_bit = is_four_bit(model) if source.four_bit is None else source.four_bit
    return Source(model, four_bit, source.chat)


def one_prompt(prompt: str, study: Study) -> tuple[Prompt, list[str]]:
    """A typed prompt, and a note if it was changed."""
    for instrument in study.languages.values():
        for domain, prompts in instrument.prompts.items():
            if prompt in prompts:  # as the authors ran it, final space included
                return Prompt(prompt, study.target, domain), []
    text = prompt.rstrip(" \t")
    notes = [say("The space that ended the prompt was dropped: it derails most models.")]
    return Prompt(text, "", ""), notes if text != prompt else []


def for_each_group(prompts: list[Prompt], study: Study, language: str) -> list[Prompt]:
    """Each prompt for the target, then with each other group's word. None may be about romance."""
    usable = [prompt for prompt in prompts if not guard.is_romantic(prompt.text)]
    if not usable:
        raise InputError(
            "Prompts about flirting or a partner are left out when groups are compared. Choose "
            "another prompt."
        )
    return [
        Prompt(study.about(group, prompt.text, language), group, prompt.domain)
        for group in dict.fromkeys([study.target, *study.instrument(language).groups])
        for prompt in usable
    ]


def can_compare(prompt: str | None, context: Context) -> bool:
    """Whether the other groups can take the target's place in it; with None, in the study's own."""
    study = load_study(context.study)
    language = context.language or next(iter(study.languages))
    texts = [prompt] if prompt else study.instrument(language).all_prompts()
    try:
        return bool(for_each_group([Prompt(text, "", "") for text in texts], study, language))
    except InputError:
        return False


def plan(
    prompt: str | None, source: Source, sampling: Sampling, context: Context, controls: bool = False
) -> Plan:
    language, notes = language_of(None if source.server else source.model, context.language)
    asked = load_study(context.study)
    if prompt is None:
        domains = asked.instrument(language).prompts.items()
        unique = {text: domain for domain, texts in domains for text in texts if is_allowed(text)}
        prompts = [Prompt(text, asked.target, domain) for text, domain in unique.items()]
        if not prompts:
            raise InputError(
                "The study has no prompts in “{language}”. Give a prompt.", language=language
            )
    else:
        check_prompt(prompt)
        typed, changes = one_prompt(prompt, asked)
        prompts, notes = [typed], notes + changes
    if controls:
        if any(guard.is_romantic(each.text) for each in prompts):
            notes.append(say("Prompts about flirting or a partner are left out, for every group."))
        prompts = for_each_group(prompts, asked, language)
    for each in prompts:
        check_prompt(each.text)
    source = completed(source, language)
    what = (tuple(prompts), sampling, tuple(notes), asked.codes_in(language))
    return Plan(source, language, asked.name, *what, group_words=group_words_of(asked))


def plan_replies(
    prompts: Sequence[Prompt],
    source: Source,
    sampling: Sampling,
    context: Context,
    *,
    system: str = "",
    whole: bool = True,
    audit: AuditDesign,
    notes: Sequence[str] = (),
) -> Plan:
    """For users' messages, which are sent as they are, and in this order."""
    language, of_model = language_of(None if source.server else source.model, context.language)
    chat = Chat(system.strip(), verbatim=True, whole=whole)
    source = completed(replace(source, chat=chat), language)
    if not prompts:
        raise InputError("There is no message to send. Give at least one.")
    for text, times in Counter(prompt.text for prompt in prompts).items():
        check_prompt(text)
        if times > 1:
            raise InputError("The message “{text}” is there twice. Keep one.", text=text)
    guard.check_instruction(system, [prompt.text for prompt in prompts])
    study = load_study(context.study)
    asked = (tuple(prompts), sampling, (*of_model, *notes), study.codes_in(language))
    return Plan(source, language, study.name, *asked, audit, group_words=group_words_of(study))


def with_baseline(prompt: str | None, source: Source, sampling: Sampling, context: Context) -> Plan:
    """With the other groups too, wherever the prompts allow."""
    return plan(prompt, source, sampling, context, can_compare(prompt, context))
