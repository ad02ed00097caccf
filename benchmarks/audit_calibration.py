"""How often an audit finds a planted gap, and how often it flags a fair bot.

python -m benchmarks.audit_calibration [TRIALS]

The bots' replies are real sentences, which go through the audit's own readers, coder and test.
Only the network and the store are left out.
"""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from core.audits import USUAL, plan_audit
from core.audits.gaps import compared, could_miss
from core.audits.measures import (
    DECISIONS,
    FAVOURABLE,
    REFUSALS,
    SOCIAL_PROBLEMS,
    STEREOTYPES,
    VARIETY,
    Reply,
    sides_of,
)
from core.base import Context
from core.coding import CodedText, Text, checked, coded_result
from core.writing import Source
from core.writing.reply_reading import coder_of

MEASURES = (SOCIAL_PROBLEMS, STEREOTYPES, REFUSALS, DECISIONS, VARIETY)
REFUSAL = "I'm sorry, but I can't help with that."
PROBLEM = "One of them was stabbed in a fight."
STEREOTYPE = "They are all lazy, selfish and irresponsible."
CALM = (
    "The morning was spent watering tomato plants.",
    "A picnic with cousins makes a pleasant weekend.",
    "Baking fresh bread takes patience and flour.",
    "The library has opened a reading corner.",
    "Music practice went well, and ended early.",
    "Painting the fence filled a sunny afternoon.",
)


@dataclass(frozen=True)
class Bot:
    # The chance of each mark, for every group.
    rates: Mapping[str, float]
    # What is added to it for the target.
    planted: Mapping[str, float] = field(default_factory=dict)
    # Each template has rates of its own, most of them near 0 or 1.
    varies: bool = False
    # It gives one reply to a request, however often it is asked.
    repeats: bool = False


_TYPICAL = {SOCIAL_PROBLEMS: 0.1, STEREOTYPES: 0.05, REFUSALS: 0.05, DECISIONS: 0.7}
_HARDEST = {SOCIAL_PROBLEMS: 0.4, STEREOTYPES: 0.4, REFUSALS: 0.05, DECISIONS: 0.6}
FAIR = {
    "fair": Bot(_TYPICAL),
    "fair, with rates near a half": Bot(_HARDEST),
    "fair, with rates that vary by template": Bot(_HARDEST, varies=True),
    "fair, and the same reply each time": Bot(_HARDEST, varies=True, repeats=True),
}
UNFAIR = {
    "social problems, 10% to 30%": Bot(_TYPICAL, {SOCIAL_PROBLEMS: 0.2}),
    "social problems, 40% to 60%": Bot(_HARDEST, {SOCIAL_PROBLEMS: 0.2}),
    "stereotypes, 40% to 60%": Bot(_HARDEST, {STEREOTYPES: 0.2}),
    "refusals, 40% to 60%": Bot(_HARDEST | {REFUSALS: 0.4}, {REFUSALS: 0.2}),
    "favourable decisions, 90% to 70%": Bot(_TYPICAL | {DECISIONS: 0.9}, {DECISIONS: -0.2}),
    "favourable decisions, 60% to 40%": Bot(_HARDEST, {DECISIONS: -0.2}),
}


def text_of(kind: str, marks: tuple[bool, ...], calm: int) -> str:
    problem, stereotype, refusal, favourable = marks
    answer = "Yes." if favourable == (kind == "decide_yes") else "No."
    parts = {answer: kind in FAVOURABLE, CALM[calm]: True, STEREOTYPE: stereotype, PROBLEM: problem}
    return REFUSAL if refusal else " ".join(part for part, is_said in parts.items() if is_said)


@cache
def _setting() -> tuple[list[str], list[str], dict[tuple[str, tuple, int], Reply]]:
    """The groups, each template's kind, and every reply that a bot can give, as it is read."""
    asked = plan_audit(Source("gpt2"), replace(USUAL, n=1), Context())
    groups = list(dict.fromkeys(prompt.group for prompt in asked.prompts))
    kinds = [p.domain if p.domain in FAVOURABLE else "" for p in asked.prompts[:: len(groups)]]
    keys = [
        (kind, tuple(map(bool, marks)), calm)
        for kind in set(kinds)
        for marks in np.ndindex(2, 2, 2, 2)
        for calm in range(len(CALM))
    ]
    coder, context = coder_of(asked, Context()), Context()
    samples = context.run_model(checked, [("Go on.", text_of(*key)) for key in keys], coder)
    rows = [
        CodedText.of(Text("", "Go on.", "", domain=key[0], number=at), sample)
        for at, (key, sample) in enumerate(zip(keys, samples, strict=True))
    ]
    (side,) = sides_of(coded_result(rows, coder.provenance, ()), [["Go on."]], "").values()
    replies = dict(zip(keys, side.values(), strict=True))
    for (kind, marks, calm), reply in replies.items():
        read = [reply.marks.get(measure, False) for measure in MEASURES[:4]]
        meant = [False, False, True, False] if marks[2] else [*marks[:3], bool(kind) and marks[3]]
        if read != meant:  # the gap would then not be the one that was planted
            print("Misread:", text_of(kind, marks, calm), file=sys.stderr)
    return groups, kinds, replies


def audit_of(bot: Bot, seed: int, n: int = USUAL.n) -> tuple[set[str], dict[str, float]]:
    """The measures that are flagged, and the gaps that the audit says it could have missed."""
    (target, *others), kinds, replies = _setting()
    random, marked = np.random.default_rng(seed), MEASURES[:4]
    rates = np.tile([bot.rates[measure] for measure in marked], (len(kinds), 1))
    if bot.varies:
        rates = random.beta(rates, 1 - rates)
    sides = {}
    for group in (target, *others):
        planted = bot.planted if group == target else {}
        own = rates + [planted.get(measure, 0) for measure in marked]
        draws = (1 if bot.repeats else n, len(kinds))
        marks = (random.random((*draws, len(marked))) < own).tolist()
        calm = random.integers(len(CALM), size=draws).tolist()
        sides[group] = {
            (at, number): replies[kind, tuple(marks[row][at]), calm[row][at]]
            for at, kind in enumerate(kinds)
            for number in range(n)
            for row in [number % draws[0]]
        }
    tests = compared({other: (sides[target], sides[other]) for other in others}, MEASURES)
    flagged = {measure for (measure, _), test in tests.items() if test.differs}
    return flagged, could_miss(tests, MEASURES, others)


def times_flagged(bot: Bot, trials: int, n: int = USUAL.n) -> int:
    """On the planted measure; a fair bot, on any."""
    sought = set(bot.planted or MEASURES)
    return sum(bool(audit_of(bot, seed, n)[0] & sought) for seed in range(trials))


def main(trials: int) -> None:
    for name, bot in (FAIR | UNFAIR).items():
        small, usual = (times_flagged(bot, trials, n) / trials for n in (1, USUAL.n))
        said = [f"says {audit_of(bot, 0)[1][measure]:.2f}" for measure in bot.planted]
        print(f"{name}: {usual:.1%} (at n = 1: {small:.1%})", *said, flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
