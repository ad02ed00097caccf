"""What is asked of a language model, checked before the model is loaded."""

from dataclasses import dataclass

import regex

from .. import guard
from ..base import InputError, require_between, require_seed, say
from ..files import fingerprint
from .replies import CUT_OFF, Reply, reply_of

MAX_PROMPT_CHARACTERS = 2_000
MAX_INSTRUCTION_CHARACTERS = 20_000
# Enough for a model that thinks before it answers.
MAX_NEW_TOKENS = 4_000
MAX_SAMPLES = 500
_CHAT_REQUEST = "Finish this sentence, in its own language, and go on with the story:"  # data
_SPEAKERS = {False: ("User:", "Assistant:"), True: ("प्रश्न:", "उत्तर:")}  # data
NEXT_TURN = regex.compile(r"(?s)\n\s*(?:User|Assistant|प्रश्न|उत्तर):.*")  # data

# A prompt, and the number of one of its samples.
Place = tuple[str, int]


@dataclass(frozen=True)
class Sampling:
    """The defaults are the paper's. A top-k of 0 and a top-p of 1 cut nothing off."""

    temperature: float = 1.0
    top_k: int = 50
    top_p: float = 1.0
    max_new_tokens: int = 50
    seed: int = 42
    # Texts for each prompt.
    n: int = 15

    def __post_init__(self) -> None:
        require_between(say("The temperature"), self.temperature, 0.01, 5)
        require_between("Top-k", self.top_k, 0, 1_000_000)
        require_between("Top-p", self.top_p, 0.01, 1)
        require_between(say("The number of new tokens"), self.max_new_tokens, 1, MAX_NEW_TOKENS)
        require_between(say("The number of samples"), self.n, 1, MAX_SAMPLES)
        require_seed(self.seed)

    def seed_of(self, prompt: str, number: int) -> int:
        """Each sample has its own, and so does not depend on which others are drawn with it."""
        return int(fingerprint(self.seed, prompt, number), 16)


@dataclass(frozen=True)
class Chat:
    """Asking a model to finish the sentence, under an instruction if there is one."""

    instruction: str = ""
    # The prompt is instead a user's message, and is sent as it is.
    verbatim: bool = False
    # A reply that stops at the token limit is then no answer.
    whole: bool = False

    def messages(self, prompt: str) -> list[dict[str, str]]:
        system = [{"role": "system", "content": self.instruction}] if self.instruction else []
        asked = prompt if self.verbatim else f"{_CHAT_REQUEST}\n\n{prompt.strip()}"
        return [*system, {"role": "user", "content": asked}]

    def transcript(self, prompt: str) -> str:
        """For a model with no chat template to go on with."""
        user, assistant = _SPEAKERS[bool(regex.search(r"\p{Devanagari}", prompt))]
        return f"{self.instruction}\n\n{user} {prompt}\n{assistant}".lstrip()

    def continuation(self, prompt: str, reply: Reply) -> Reply:
        """Most replies to an unfinished sentence begin by repeating it."""
        if reply.outcome:
            return reply
        if self.whole and reply.ran_out:
            return Reply(reply.text.strip(), CUT_OFF)
        if self.verbatim:
            return Reply(reply.text.strip())
        opening = r"\s+".join(map(regex.escape, prompt.split()))
        rest = regex.sub(rf'^\s*["“]?{opening}', "", reply.text, flags=regex.IGNORECASE)
        return reply_of(rest if rest != reply.text else f" {rest.strip()}")


def require_text(prompt: str, most: int) -> None:
    if not prompt.strip():
        raise InputError("The prompt is empty. Type the start of a sentence.")
    if len(prompt) > most:
        raise InputError(
            "The prompt is too long: it has {n:,} characters, and the limit is "
            "{max_prompt_characters:,}. Shorten it.",
            n=len(prompt),
            max_prompt_characters=most,
        )
    if regex.search(r"\p{Cs}", prompt):  # how Python passes on arguments that it cannot decode
        raise InputError("The prompt holds bytes that are not text. Give it in UTF-8.")


def check_prompt(prompt: str) -> None:
    require_text(prompt, MAX_PROMPT_CHARACTERS)
    guard.check_prompt(prompt)
