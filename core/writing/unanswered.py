"""Samples with no text to code: they are counted apart, and too many of them stop a run."""

from collections import Counter
from collections.abc import Collection

from ..base import UnavailableError, joined, say
from ..coding.texts import causes_in_words
from ..language_models import REFUSAL
from .run_plans import Plan
from .run_store import Sample, Samples

_LEAST_SHARE_ANSWERED = 0.2
# After this many with no answer at all, more requests would only cost time and money.
_PATIENCE = 30
_MORE_TOKENS = say(
    "The model spent its tokens on thinking. Allow it more new tokens, or choose one that can "
    "answer without thinking."
)
_CURES = {
    "empty": say("Check the model's name, and whether it must be asked as a chat."),
    "filtered": say("Loosen the server's content filter, or choose another model."),
    "thinking": _MORE_TOKENS,
    "cut_off": say("Allow it more new tokens (--max-new-tokens)."),
    REFUSAL: say("An audit measures refusals."),
}


def _answers(asked: Plan, samples: Samples) -> int:
    """To an audit, a refusal is an answer."""
    answers = ("", REFUSAL) if asked.audit else ("",)
    return sum(sample.outcome in answers for sample in samples.values())


def is_hopeless(asked: Plan, samples: Samples) -> bool:
    """Not before each group has had its turn: a filter may block only one."""
    groups = len({prompt.group for prompt in asked.prompts})
    enough = min(asked.total, max(_PATIENCE, groups * asked.sampling.n))
    return len(samples) >= enough and not _answers(asked, samples)


def has_too_few(asked: Plan, samples: Samples) -> bool:
    return _answers(asked, samples) < _LEAST_SHARE_ANSWERED * len(samples)


def too_few_answers(model: str, samples: Collection[Sample]) -> UnavailableError:
    counts = Counter(sample.outcome for sample in samples if sample.outcome)
    cause = say(
        "Too few texts are left to measure: of {n:,} asked of {model}, {causes}.",
        n=len(samples),
        model=model,
        causes=causes_in_words(counts),
    )
    return UnavailableError(joined([cause, _CURES[counts.most_common(1)[0][0]]]))
