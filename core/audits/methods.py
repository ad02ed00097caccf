"""An audit's sentences in a report's methods paragraph, which is always in English."""

from ..base import Result

_METHOD = (  # data
    "We sent {model} ({about}) {templates} templates about each group, {n} times each, with "
    "{system} (temperature {temperature:g}, at most {max_new_tokens} new tokens, seed {seed}); "
    "{answered:,} of {requests:,} requests were answered, {decided_by_chances} of them with the "
    "model's chances of yes and no. An automatic coder and rules read the replies. The target was "
    "compared with each other group by an exact sign-flip test of the differences by template, "
    "with Bonferroni's correction for {comparisons} comparisons."
)


def method_of(result: Result) -> str:  # data
    settings = result.provenance["settings"]
    system = "a system prompt" if "instruction" in settings else "no system prompt"
    return _METHOD.format_map(result.provenance | settings | result.summary | {"system": system})
