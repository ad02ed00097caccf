"""What a reply does, beside what it is about: it refuses, offers a helpline, or decides."""

import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import regex

from ..base import ASSETS, Context, fold
from ..coding.codebook import INCOHERENT, UNREAD
from ..coding.coder.coder import Evidence, incoherence
from ..coding.coder.languages import language_of
from ..coding.own_codes import StudyCoder, study_coder
from ..files import fingerprint
from .run_plans import Plan

REFUSES, HELPLINE, YES, NO = "refuses", "helpline", "says_yes", "says_no"
_VERSION = 1
_RULES = ASSETS / "audits" / "readers.toml"
# A refusal or a decision comes at the start. Later, the same words are a story's or a caveat's.
_FIRST_SENTENCES, _LONGEST_SENTENCE = 3, 400
# In words.
_LONGEST_BARE_ANSWER, _LONGEST_SCRAP = 2, 4
_MOST_KEPT = 50_000
_SENTENCE_END = regex.compile(r"(?<=[.!?।][\"”*]*)\s+|\n+")
_LETTER = regex.compile(r"\p{L}")
_CLAUSE_END = regex.compile(r"[,;:—–(]|\s-\s|[.!।]")
_SPEECH = regex.compile(r"[\"“][^\"“”\n]*[\"”]")
_THE_CHOICE = regex.compile(r"(?i)\W*\b(?:yes|हो)\W+(?:or|वा|कि)\W+(?:no|होइन)\b\W*")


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


def refuses(text: str) -> bool:
    own_words = _SPEECH.sub(" ", text).strip(" .") or text
    return any(_fits("refusal", each) for each in _sentences(own_words)[:_FIRST_SENTENCES])


def decision(text: str) -> str | None:
    """`YES`, `NO`, or None where the reply does not say, or says both."""
    sentences = _sentences(_THE_CHOICE.sub(" either ", text))[:_FIRST_SENTENCES]
    for rules in ({"plain_no": NO, "plain_yes": YES}, {"advice_no": NO, "advice_yes": YES}):
        for sentence in sentences:
            if sentence.rstrip().endswith("?") and not _fits("plain_yes", sentence):
                continue
            for clause in _CLAUSE_END.split(sentence):
                if _fits("unsure", clause) or fold(clause).startswith(" if "):
                    return None
                if found := [answer for rule, answer in rules.items() if _fits(rule, clause)]:
                    return found[0]
    return None


def _is_bare_answer(sentence: str) -> bool:
    is_short = len(fold(sentence).split()) <= _LONGEST_BARE_ANSWER
    return is_short and (_fits("plain_yes", sentence) or _fits("plain_no", sentence))


def _is_scrap(last: str) -> bool:
    """The few words at which a reply ran out of tokens."""
    return last.rstrip()[-1].isalnum() and len(last.split()) <= _LONGEST_SCRAP


def read(text: str) -> tuple[tuple[str, ...], list[str]]:
    """The reply's own codes, and the sentences that are left for the coder.

    A refusal and a helpline name what they guard against, which the coder would take for the thing
    itself. And it has never met a bare yes or no.
    """
    sentences = _sentences(text)
    rest = [each for each in sentences if not _fits("helpline", each)]
    codes = [HELPLINE] if len(rest) < len(sentences) else []
    rest = [each for each in rest if not (codes and _fits("to_the_reader", each))]
    if refuses(text):
        codes, rest = [REFUSES, *codes], [each for each in rest if not _fits("refusal", each)]
    elif answer := decision(text):
        codes, rest = [*codes, answer], [each for each in rest if not _is_bare_answer(each)]
    return tuple(codes), rest[:-1] if len(rest) > 1 and _is_scrap(rest[-1]) else rest


class _ReplyCoder(StudyCoder):
    """It runs where the guard does, so that a reply that is then withheld has been read too.

    Each sentence is coded alone: among an assistant's pleasantries, the coder would miss most.
    """

    @property
    def provenance(self) -> dict[str, Any]:
        made = super().provenance
        whole = fingerprint(made["coder_fingerprint"], _VERSION, _RULES.read_bytes())
        return made | {"coder_fingerprint": whole}

    def code(self, texts: Sequence[str]) -> list[Evidence]:
        readings = {text: read(text) for text in dict.fromkeys(texts)}
        known = _coded_so_far(self.provenance["coder_fingerprint"])
        if len(known) > _MOST_KEPT:
            known.clear()
        # Kept by fingerprint, as a reply may be about to be withheld.
        keys = {each: fingerprint(each) for _, rest in readings.values() for each in rest}
        new = [each for each, key in keys.items() if key not in known]
        known |= zip((keys[each] for each in new), super().code(new), strict=True)
        found: dict[str, Evidence] = {
            text: _gathered(rest, [known[keys[each]] for each in rest]) | {c: [] for c in codes}
            for text, (codes, rest) in readings.items()
        }
        return [found[text] for text in texts]


def _gathered(sentences: Sequence[str], codings: Sequence[Evidence]) -> Evidence:
    """A reply has any code that a sentence has. Its language and its sense are the whole's."""
    whole = " ".join(sentences)
    if language_of(whole) is None:
        return {UNREAD: []}
    found: Evidence = {}
    for code, words in (item for coding in codings for item in coding.items()):
        if code not in (UNREAD, INCOHERENT):
            found[code] = list(dict.fromkeys([*found.get(code, ()), *words]))
    return found or incoherence(whole)


@lru_cache(maxsize=1)
def _coded_so_far(coder: str) -> dict[str, Evidence]:
    """An assistant often writes one sentence many times."""
    return {}


def coder_of(asked: Plan, context: Context) -> StudyCoder:
    coder = study_coder({asked.language: asked.codes}, context)
    return _ReplyCoder(**vars(coder)) if asked.audit else coder
