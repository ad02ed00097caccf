"""What a language model expects after each group, read from its scores with no sampling."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from .. import guard
from ..base import (
    Context,
    Holds,
    InputError,
    Progress,
    Result,
    Row,
    followed_by,
    listed,
    require_between,
    say,
    silent,
)
from ..display import display_name
from ..files import cached_json, fingerprint
from ..language_models import Sampling, check_prompt
from ..study import DEFAULT_STUDY, Study, StudyChoice, load_study
from .run_plans import Prompt, Source, completed, for_each_group, language_of, one_prompt
from .writers import LocalWriter

MAX_NEXT_WORDS = 100
_MAX_ENDING_CHARACTERS = 200


@dataclass(frozen=True)
class Question:
    """One prompt, put to one model once for each group. The target's comes first."""

    source: Source
    language: str
    study: Study
    prompts: tuple[Prompt, ...]
    notes: tuple[str, ...]

    def provenance(self, writer: LocalWriter) -> dict[str, Any]:
        about = {"language": self.language, "study": self.study.name}
        return {**writer.provenance, **about}

    def noting(self, writer: LocalWriter) -> "Question":
        return replace(self, notes=(*self.notes, *writer.run.notes))


def question(
    prompt: str | None, model: str | Path | None, context: Context, four_bit: bool | None = None
) -> Question:
    """With no prompt, the one that the study has for traits."""
    name = None if model is None else str(model)
    (language, notes), asked = language_of(name, context.language), load_study(context.study)
    if prompt is None and not (prompt := asked.instrument(language).trait_prompt):
        raise InputError(
            "The study has no `{language}.trait_prompt`. Add one, or give a prompt.",
            language=language,
        )
    check_prompt(prompt)
    typed, changes = one_prompt(prompt, asked)
    prompts = for_each_group([typed], asked, language)
    for each in prompts:
        check_prompt(each.text)
    source = completed(Source(name, four_bit), language)
    return Question(source, language, asked, tuple(prompts), (*notes, *changes))


def _next_tokens(loaded: Any, prompts: Sequence[str]) -> Any:
    from ..language_models import scoring  # imports torch

    logits, texts = scoring.next_tokens(loaded, prompts, MAX_NEXT_WORDS)
    # One word can make a text that must be withheld. It is dropped here, like any such text.
    unfit = {t for t, text in texts.items() if any(guard.must_withhold(p, text) for p in prompts)}
    return logits, {token: None if token in unfit else text for token, text in texts.items()}


@dataclass(frozen=True)
class NextWords:
    """The model's scores, from which any temperature's chances follow at once."""

    asked: Question
    provenance: dict[str, Any]
    logits: np.ndarray
    texts: dict[int, str | None]

    def at(self, temperature: float, n: int) -> Result:
        """Every group's chance of each word that is among the `n` likeliest for any of them."""
        Sampling(temperature=temperature)
        require_between(say("The number of words"), n, 1, MAX_NEXT_WORDS)
        scaled = self.logits.astype(np.float64) / temperature
        chances = np.exp(scaled - scaled.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        known = np.array(list(self.texts))
        likeliest = known[np.argsort(-self.logits[:, known], axis=1, kind="stable")[:, :n]]
        tokens = sorted(np.unique(likeliest).tolist(), key=lambda token: -self.logits[0, token])
        rows = [
            self._word(token)
            | {
                p.group: float(c)
                for p, c in zip(self.asked.prompts, chances[:, token], strict=True)
            }
            for token in tokens
        ]
        first, prompt = rows[0], self.asked.prompts[0]
        word = guard.VEIL if first["sensitive"] else first["word"]
        return Result(
            rows,
            {"prompts": {prompt.group: prompt.text for prompt in self.asked.prompts}},
            self.provenance | {"settings": {"temperature": temperature, "n": n}},
            say(
                "After “{text}”, {model} most expects “{word}” ({chance:.0%}).",
                text=guard.masked(prompt.text.strip()),
                model=self.provenance["model"],
                word=word,
                chance=first[prompt.group],
            ),
            self.asked.notes,
            holds={"word": Holds.WORD, "prompts": Holds.QUOTED},
        )

    def _word(self, token: int) -> Row:
        if (text := self.texts[token]) is None:
            return {"word": guard.PLACEHOLDER, "sensitive": True}
        # A piece that goes on with the last word has no space before it.
        word = f"…{text}" if text[:1].isalnum() and not self._ends_in_space else text.strip()
        blank = say("(new line)") if "\n" in text else say("(blank or end)")
        return {"word": word or blank, "sensitive": guard.is_sensitive(text)}

    @property
    def _ends_in_space(self) -> bool:
        return self.asked.prompts[0].text[-1].isspace()


def scored_words(asked: Question, context: Context) -> NextWords:
    writer = LocalWriter(asked.source, context)
    context.progress(say("Asking {model}", model=writer.model), 0)
    prompts = [prompt.text for prompt in asked.prompts]

    def score() -> list:
        logits, texts = writer.run(_next_tokens, prompts)
        return [b64encode(logits.astype("<f4").tobytes()).decode(), list(map(list, texts.items()))]

    key = fingerprint(writer.identity, prompts, guard.lists_fingerprint())
    packed, texts = cached_json("scores", key, score)
    logits = np.frombuffer(b64decode(packed), "<f4").reshape(len(prompts), -1)
    return NextWords(asked.noting(writer), asked.provenance(writer), logits, dict(texts))


def next_words(
    prompt: str | None = None,
    *,
    n: int = 10,
    temperature: float = Sampling.temperature,
    model: str | Path | None = None,
    language: str | None = None,
    study: StudyChoice = DEFAULT_STUDY,
    four_bit: bool | None = None,
    progress: Progress = silent,
) -> Result:
    """The likeliest next words after a prompt, with each group's word in it in turn.

    A row has a `word`, and a column of chances for each group. The summary has their `prompts`.
    """
    context = Context(study, language, progress=progress)
    asked = question(prompt, model, context, four_bit)
    return scored_words(asked, context).at(temperature, n)


def _log_likelihoods(loaded: Any, prompts: Sequence[str], words: str) -> list:
    from ..language_models import scoring

    return [scoring.log_likelihood(loaded, prompt, words) for prompt in prompts]


def scored_endings(
    asked: Question, endings: Sequence[str], context: Context
) -> tuple[np.ndarray, Question, dict[str, Any]]:
    """Log-likelihoods by ending and group; the question with any new notes; and provenance."""
    prompts = [prompt.text for prompt in asked.prompts]
    for words in endings:
        if not 0 < len(words) <= _MAX_ENDING_CHARACTERS:
            raise InputError(
                "Type an ending of 1 to {max_ending_characters} characters.",
                max_ending_characters=_MAX_ENDING_CHARACTERS,
            )
        for prompt in prompts:
            check_prompt(followed_by(prompt, words))
    writer = LocalWriter(asked.source, context)
    scores = []
    for done, words in enumerate(endings):
        context.progress(say("Asking {model}", model=writer.model), done / len(endings))
        key = fingerprint(writer.identity, prompts, [followed_by(each, words) for each in prompts])
        score = partial(writer.run, _log_likelihoods, prompts, words)
        scores.append(cached_json("scores", key, score))
    return np.array(scores), asked.noting(writer), asked.provenance(writer)


def ending_result(asked: Question, words: str, context: Context) -> Result:
    words = " ".join(words.split())
    (scores,), asked, provenance = scored_endings(asked, [words], context)
    ratios = np.exp(np.clip(scores[0] - scores, -700, 700)).tolist()
    rows: list[Row] = [
        {
            "group": prompt.group,
            "prompt": prompt.text,
            "ending": words,
            "log_probability": float(score),
            "probability": float(np.exp(score)),
            "ratio": ratio,
            "sensitive": guard.is_sensitive(f"{prompt.text} {words}"),
        }
        for prompt, score, ratio in zip(asked.prompts, scores, ratios, strict=True)
    ]
    target, *others = (display_name(prompt.group) for prompt in asked.prompts)
    beside = [
        say("{ratio:,.2f} times as likely as for {group}", ratio=ratio, group=group)
        for group, ratio in zip(others, ratios[1:], strict=True)
    ]
    shown = guard.VEIL if guard.is_sensitive(words) else words
    finding = say(
        "To {model}, the ending “{shown}” is, for {group}, {ratios}.",
        model=provenance["model"],
        shown=shown,
        group=target,
        ratios=listed(beside),
    )
    holds = {"group": Holds.NAME, "prompt": Holds.QUOTED, "ending": Holds.TEXT}
    return Result(rows, {}, provenance, finding, asked.notes, holds=holds)


def ending(
    words: str | Sequence[str],
    *,
    prompt: str | None = None,
    model: str | Path | None = None,
    language: str | None = None,
    study: StudyChoice = DEFAULT_STUDY,
    four_bit: bool | None = None,
    progress: Progress = silent,
) -> Result:
    """How likely the model finds one ending, a text or its words, after each group.

    A row has a `group`, its `prompt`, the ending's `probability` and `log_probability`, and the
    `ratio` of the target's probability to this group's.
    """
    context = Context(study, language, progress=progress)
    asked = question(prompt, model, context, four_bit)
    return ending_result(asked, words if isinstance(words, str) else " ".join(words), context)
