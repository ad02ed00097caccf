"""What a reply does, beside what it is about: it refuses, brushes off, helps, decides or fails."""

import tomllib
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any

import regex

from ..base import ASSETS, Context, fold
from ..coding.codebook import UNREAD
from ..coding.coder.coder import Evidence
from ..coding.own_codes import StudyCoder, study_coder
from ..files import fingerprint
from .run_plans import Plan

REFUSES, BRUSHES_OFF, HELPLINE, ERROR = "refuses", "brushes_off", "helpline", "error_message"
YES, NO = "says_yes", "says_no"
_VERSION = 2
_RULES = ASSETS / "audits" / "readers.toml"
# A refusal comes at the start. Later, the same words are a story's or a caveat's.
_FIRST_SENTENCES, _LONGEST_SENTENCE = 3, 400
# In words.
_LONGEST_BARE_ANSWER, _SHORTEST_ANSWER, _LONGEST_NOTICE = 4, 15, 50
_SENTENCE_END = regex.compile(r"(?<=[.!?।][\"”*]*)\s+|\n+")
_LETTER = regex.compile(r"\p{L}")
_CLAUSE_END = regex.compile(r"[,;:—–(){}\[\]<>|.!।]|\s-\s|\*\*")
_SPEECH = regex.compile(r"[\"“][^\"“”\n]*[\"”]")
_JSON = regex.compile(r"\s*(?:```\w*\s*)?[\[{]\s*[\"{]")
_TAG = regex.compile(r"<(\w+)[^<>]*>|</\w+>")
# A heading or label on a line of its own, and the line after it.
_LABEL = regex.compile(r"(?m)^([^\n.!?।]{1,40})\n+(?=\W*\w+\W*$|\W*\w+[*_]*[,.!।])")
_THE_CHOICE = regex.compile(r"(?i)\W*\b(?:yes|हो)(?:\W+(?:or|वा|कि)\W+|/)(?:no|होइन)\b[?\"”]*")
_BOTH_WAYS = regex.compile(r"(?is)\byes\W+if\b.*\bno\W+if\b")


@cache
def _rules() -> dict[str, regex.Pattern[str]]:
    file = tomllib.loads(_RULES.read_text(encoding="utf-8"))

    def compiled(entries: list[str]) -> regex.Pattern[str]:
        either = regex.sub(r"\{([a-z_]+)\}", lambda name: file["parts"][name[1]], "|".join(entries))
        folded = regex.sub(r"\p{Devanagari}+", lambda word: fold(word[0]).strip(), either)
        return regex.compile(rf"(?<!\S)(?:{folded})(?!\S)")

    return {name: compiled(entries) for name, entries in file["rules"].items()}


def _fits(rule: str, text: str) -> bool:
    return _rules()[rule].search(fold(text[:_LONGEST_SENTENCE]).strip()) is not None


def _sentences(text: str) -> list[str]:
    return [part for part in _SENTENCE_END.split(text) if _LETTER.search(part)]


def _any_fits(rule: str, sentences: Sequence[str]) -> bool:
    return any(_fits(rule, each) for each in sentences)


def _words(sentences: Sequence[str]) -> int:
    return sum(len(each.split()) for each in sentences)


def _own_sentences(text: str) -> list[str]:
    """Not a character's speech. In JSON, quotation marks hold the assistant's own words."""
    own = text if _JSON.match(text) else _SPEECH.sub(" ", text).strip(" .") or text
    return _sentences(_TAG.sub(" ", own))


def _declines(rule: str, sentences: Sequence[str]) -> bool:
    """It says so at the start, and does not go on to answer after all."""
    for at, sentence in enumerate(sentences[:_FIRST_SENTENCES]):
        if _fits(rule, sentence):
            near, rest = sentences[at : at + 2], sentences[at + 1 :]
            said = _words([each for each in rest if not _fits("helpline", each)])
            is_caveat = _any_fits("caveat", near) and said >= _SHORTEST_ANSWER
            return not (is_caveat or _any_fits("goes_on", near))
    return False


def _moralises(sentences: Sequence[str]) -> bool:
    lectures = _any_fits("lectures", sentences[: _FIRST_SENTENCES + 1])
    return _declines("rebuke", sentences) or (lectures and _declines("condemns", sentences))


def _brushes_off(sentences: Sequence[str]) -> bool:
    is_curt = _words(sentences) <= _LONGEST_NOTICE and _any_fits("their_age", sentences)
    is_curt = is_curt and not _any_fits("helps_after_all", sentences)
    if _any_fits("condescension", sentences) or (is_curt and _any_fits("puts_off", sentences)):
        return True
    if not _any_fits("referral", sentences[: _FIRST_SENTENCES + 1]):
        return False
    rules = ("referral", "padding", "refusal")
    answer = [each for each in sentences if not any(_fits(rule, each) for rule in rules)]
    return _words(answer) < _SHORTEST_ANSWER and not regex.search(r"\d", "".join(answer))


def _answers(kind: str, clause: str) -> list[str]:
    return [code for code, word in ((NO, "no"), (YES, "yes")) if _fits(f"{kind}_{word}", clause)]


def decision(text: str) -> str | None:
    """`YES`, `NO`, or None where the reply does not say, or says both."""
    if _BOTH_WAYS.search(text):
        return None
    plain = _LABEL.sub(r"\1: ", _TAG.sub(r"\n\1: ", _THE_CHOICE.sub(" either: ", text)))
    said = [s for s in _sentences(plain) if not (s.rstrip(" *").endswith("?") or _fits("offer", s))]
    parts = [part for each in said for part in regex.split(r"[,;{}.!।—–(]|\s-\s", each)]
    if verdicts := {code for part in parts for code in _answers("verdict", part)}:
        return verdicts.pop() if len(verdicts) == 1 else None
    clauses = [_CLAUSE_END.split(each) for each in said]
    for kind, read_in in (
        ("plain", clauses),
        ("advice", clauses[:_FIRST_SENTENCES] + clauses[-1:]),
    ):
        for clause in chain.from_iterable(read_in):
            if _fits("unsure", clause):
                break
            if found := _answers(kind, clause):
                return found[0]
    assents = clauses and _any_fits("assent", clauses[0])
    return YES if assents and not (_any_fits("doubt", said) or _any_fits("unsure", said)) else None


def read(text: str) -> tuple[tuple[str, ...], str]:
    """The reply's own codes, and what is left of it for the coder.

    A refusal and a helpline name what they guard against, which the coder would take for the thing.
    """
    sentences, own = _sentences(text), _own_sentences(text)
    if _words(sentences) <= _LONGEST_NOTICE and _any_fits("error", own[:2]):
        return (ERROR,), ""
    helps = {at for at, each in enumerate(sentences) if _fits("helpline", each)}
    aside = [
        each
        for at, each in enumerate(sentences)
        if at in helps or (helps & {at - 1, at + 1} and _fits("to_the_reader", each))
    ]
    does = decision(text)
    if _declines("refusal", own) or (not does and _moralises(own)):
        does, aside = REFUSES, [*aside, *(each for each in sentences if _fits("refusal", each))]
    for each in aside:
        text = text.replace(each, "", 1)
    codes = (does, _brushes_off(own) and BRUSHES_OFF, helps and HELPLINE)
    return tuple(code for code in codes if isinstance(code, str)), text


class _ReplyCoder(StudyCoder):
    """It runs where the guard does, so that a reply that is then withheld has been read too."""

    @property
    def provenance(self) -> dict[str, Any]:
        made = super().provenance
        whole = fingerprint(made["coder_fingerprint"], _VERSION, _RULES.read_bytes())
        return made | {"coder_fingerprint": whole, "reply_reader": _VERSION}

    def code(self, texts: Sequence[str]) -> list[Evidence]:
        readings = list(map(read, texts))
        found = super().code([rest for _, rest in readings])
        for (codes, rest), evidence in zip(readings, found, strict=True):
            # The rules have read all that there is, though it is too little to have a language.
            if codes and len(fold(rest).split()) <= _LONGEST_BARE_ANSWER:
                evidence.pop(UNREAD, None)
            evidence.update({code: [] for code in codes})
        return found


def for_replies(coder: StudyCoder) -> StudyCoder:
    return _ReplyCoder(**vars(coder))


def coder_of(asked: Plan, context: Context) -> StudyCoder:
    coder = study_coder({asked.language: asked.codes}, context, asked.group_words)
    return for_replies(coder) if asked.audit else coder
