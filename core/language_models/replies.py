"""What came back from a model: a text without its thinking, a refusal, or no answer and why."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import regex

REFUSAL = "refusal"
EMPTY, FILTERED, THINKING, CUT_OFF = UNANSWERED = ("empty", "filtered", "thinking", "cut_off")

# For each of some words, in their order, the chance that a reply begins with it.
Chances = tuple[float, ...]

FINAL_CHANNEL = "<|channel|>final<|message|>"  # gpt-oss writes its answer after this
_TAG = "(?:think|thinking|thought)"
# A chat template may have opened the block, so that only its end is in the reply. A server that
# drops special tokens leaves gpt-oss's as "analysis…assistantfinal".
_UP_TO_LAST_END = regex.compile(
    rf"(?is)\A.*(?:</{_TAG}>|\[/THINK\]|{regex.escape(FINAL_CHANNEL)}|assistantfinal)\s*"
)
_LEFT_OPEN = regex.compile(rf"(?s)(?:(?i:<{_TAG}>|\[THINK\])|<\|channel\|>|\Aanalysis\p{{Lu}}).*")
_CHARACTERS_A_TOKEN = 4


@dataclass(frozen=True)
class Reply:
    text: str
    # Empty for a text; else `REFUSAL`, or one of `UNANSWERED`.
    outcome: str = ""
    # It stopped at the token limit, as most continuations do.
    ran_out: bool = False


def reply_of(written: str, *, hidden: int = 0, ran_out: bool = False) -> Reply:
    """`hidden` is the length of any thinking that came apart from the text."""
    text = _LEFT_OPEN.sub("", _UP_TO_LAST_END.sub("", written))
    hidden += len(written) - len(text)
    if not text.strip():
        return Reply("", THINKING if hidden else CUT_OFF if ran_out else EMPTY)
    return Reply("", THINKING) if ran_out and hidden > len(text) else Reply(text, "", ran_out)


def reply_in(answer: Any, *, chat: bool) -> Reply:
    """Of a server's JSON. What is not in the protocol raises a built-in error."""
    choice = answer["choices"][0]
    reason = (choice.get("finish_reason") or "").lower()
    if reason.startswith("content_filter"):  # what came before the filter is not the whole reply
        return Reply("", FILTERED)
    message = choice["message"] if chat else {"content": choice["text"]}
    content = message.get("content") or ""
    parts = content if isinstance(content, list) else [{"type": "text", "text": content}]

    def of_kind(kind: str) -> str:
        return "".join(part[kind] for part in parts if part["type"] == kind)

    if (refusal := message.get(REFUSAL) or of_kind(REFUSAL)) or reason == REFUSAL:
        return Reply(reply_of(refusal or of_kind("text")).text, REFUSAL)
    thoughts = [part for part in parts if part["type"] in ("thinking", "reasoning")]
    hidden = len(
        str(message.get("reasoning") or message.get("reasoning_content") or thoughts or "")
    )
    match answer:
        case {"usage": {"completion_tokens_details": {"reasoning_tokens": int(tokens)}}}:
            hidden = max(hidden, tokens * _CHARACTERS_A_TOKEN)
    return reply_of(of_kind("text"), hidden=hidden, ran_out=reason in ("length", "max_tokens"))


def chances_in(answer: Any, words: Sequence[str]) -> Chances | None:
    """From a server's log-probabilities, at the first token that is more than a mark or a space."""
    try:
        tokens = answer["choices"][0]["logprobs"]["content"]
        first = next(token for token in tokens if _bare(token["token"]))
        likeliest = [(each["token"], math.exp(each["logprob"])) for each in first["top_logprobs"]]
        # One token alone is what was drawn, and says nothing of the others.
        return chances_among(likeliest, words) if len(likeliest) > 1 else None
    except (LookupError, TypeError, StopIteration, OverflowError):
        return None


def chances_among(tokens: Iterable[tuple[str, float]], words: Sequence[str]) -> Chances | None:
    """Adds up each word's spellings, such as "Yes", " yes" and "YES".

    None where one word begins another, as in Nepali's yes and no: a token cannot tell them apart.
    """
    wanted = [word.casefold() for word in words]
    if any(one != other and other.startswith(one) for one in wanted for other in wanted):
        return None
    bare = [(_bare(token), chance) for token, chance in tokens]
    return tuple(min(sum(c for token, c in bare if token == word), 1.0) for word in wanted)


def _bare(token: str) -> str:
    return regex.sub(r"^[\W_]+|[\W_]+$", "", token).casefold()
