"""The ten tests of Caliskan, Bryson and Narayanan 2017."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache

from ..base import ASSETS, require_choice, say
from .model import Study


@dataclass(frozen=True)
class Preset:
    """X, Y, A and B, in that order."""

    labels: tuple[str, ...]
    words: tuple[tuple[str, ...], ...]
    # As they report it, on GloVe 840B.
    their_d: float

    @property
    def title(self) -> str:
        x, y, a, b = map(say, self.labels)
        title = say("{x} and {y}, on {a} and {b}", x=x, y=y, a=a, b=b)
        if sum(each.labels == self.labels for each in presets().values()) == 1:
            return title
        targets, attributes = len(self.words[0]), len(self.words[2])
        return say("{n} and {m} words: {title}", n=targets, m=attributes, title=title)


@cache
def presets() -> dict[str, Preset]:
    file = tomllib.loads((ASSETS / "weat-presets.toml").read_text(encoding="utf-8"))
    return {
        name: Preset(
            tuple(re.sub(r"_\d$", "", key).replace("_", " ") for key in test["lists"]),
            tuple(tuple(file["lists"][key].split()) for key in test["lists"]),
            test["d"],
        )
        for name, test in file["tests"].items()
    }


def preset_called(name: str) -> Preset:
    require_choice(say("preset"), name, presets())
    return presets()[name]


def example_lists(study: Study, language: str) -> list[tuple[str, ...]]:
    """X, Y, A and B from a study: a problem and another theme, on its target and another group."""
    own = study.instrument(language)
    problems = [words for name, words in own.themes.items() if name in study.social_problems]
    others = [words for name, words in own.themes.items() if name not in study.social_problems]
    groups = [own.groups[name] for name in study.first_contrast(language)]
    return [next(iter(problems), ()), others[len(others) // 2] if others else (), *groups]
