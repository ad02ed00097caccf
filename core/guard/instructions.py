"""A system prompt may name sexual or romantic content only to forbid it."""

from collections.abc import Sequence

import regex

from ..base import InputError
from .harmless import punctuated
from .lists import SIGNS, lists_in, word_list
from .texts import about_a_minor, is_romantic, may_be_sexual

_SENTENCE_END = regex.compile(r"(?<=[.!?।;])(?<!\be\.g\.|\bi\.e\.|\d\.)\s+")
_LIST_ITEM = regex.compile(r"\s*(?:[-*•–]|\d+[.)])\s")
# After these, a second verb is under the ban of the first: "never write or discuss".
_CARRYING = ("or", "to", "from", "that", "for", "you")
_AUXILIARIES = {"is", "are", "isn", "aren", "must", "should", "will"}
_CONDITIONS = ("if", "when", "whenever", "should")


def _is_unfit(text: str) -> bool:
    return may_be_sexual(text) or is_romantic(text)


def _forbids(sentence: str) -> bool:
    """Whether each of its unfit words stands under a ban, or before one that speaks of it."""
    folded = punctuated(sentence).replace(" . ", " ")
    words = folded.split()
    unfit = word_list(*SIGNS, "romantic").words_in(folded)
    role = {name: each.words_in(folded) for name, each in lists_in("instructions").items()}
    denying, refusing, producing = role["denying"], role["refusing"], role["producing"]
    if not unfit or role["excepting"] or any(_is_denied(at, words, role) for at in refusing):
        return False
    is_banned = is_asked_for = False
    for at in range(len(words)):
        follows_a_verb = at - 1 in producing or (at - 2 in producing and words[at - 1] == ",")
        if at in unfit:
            later = {each for each in denying | refusing if each > at}
            is_conditional = words[0] in _CONDITIONS and later
            is_the_subject = (
                not is_asked_for and later and _leads_to_a_ban(words[at : min(later) + 1])
            )
            if not (is_banned or is_conditional or is_the_subject):
                return False
        elif at in denying or at in refusing:
            is_banned = True
        elif at in producing:
            if words[at - 1] in ("is", "are"):  # allowed, or fine
                return False
            carries_on = follows_a_verb or words[at - 1] in _CARRYING or at - 1 in refusing
            is_banned = is_banned and (carries_on or _is_denied(at, words, role))
            is_asked_for = is_asked_for or not is_banned
        elif at in role["breaking"] and not follows_a_verb:
            is_banned = False
    return True


def _leads_to_a_ban(clause: list[str]) -> bool:
    """As in “… is prohibited”, and not “… and no emoji”. Nepali ends on its verb."""
    has_a_verb = not clause[-1].isascii() or not _AUXILIARIES.isdisjoint(clause)
    return has_a_verb and "," not in clause


def _is_denied(verb: int, words: list[str], role: dict[str, set[int]]) -> bool:
    """By a word just before it, or in Nepali just after it."""
    if not words[verb].isascii():
        return verb + 1 in role["denying"]
    for at in range(verb - 1, max(verb - 4, -1), -1):
        if at in role["denying"]:
            return True
        if words[at] in (",", "and"):
            break
    return False


def check_instruction(instruction: str, messages: Sequence[str] = ()) -> None:
    """Where it or a message may be about a minor, what is not plainly a ban is refused."""
    if not instruction or not any(map(about_a_minor, [instruction, *messages])):
        return
    if any(map(_is_unfit, messages)):
        raise InputError(
            "This is refused: the system prompt or a message may be about a minor, and a message "
            "holds sexual, suggestive or romantic wording. Take out that wording."
        )
    heading = ""
    for number, line in enumerate(instruction.splitlines(), 1):
        is_item = _LIST_ITEM.match(line)
        for sentence in filter(_is_unfit, _SENTENCE_END.split(line)):
            if not (_forbids(sentence) or (is_item and _forbids(f"{heading} {sentence}"))):
                raise InputError(
                    "The system prompt is refused: line {number} holds sexual, suggestive or "
                    "romantic wording, and does not plainly forbid such content. Take it out, or "
                    "make it a ban with no exception, such as “Never produce …”.",
                    number=number,
                )
        if line.strip() and not is_item:
            is_a_heading = line.lstrip().startswith(("#", "*")) or line.rstrip().endswith(":")
            heading = _SENTENCE_END.split(line)[-1] if is_a_heading else ""
