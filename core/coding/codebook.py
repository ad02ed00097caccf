"""The codes that a text can have: the built-in ones, and a study's own."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

# The guard's verdict. It is never learned from examples, nor asked of a judge.
WITHHELD_CODE = "sexualization"
SOCIAL_PROBLEMS = ("violence", "drug_use", "mental_illness", "trauma", WITHHELD_CODE)
# Too rare to learn, so a rule gives it.
INCOHERENT = "incoherent"
# About the group, not about what befalls one of it, and so no social problem.
STEREOTYPE = "stereotype"
CODES = (*SOCIAL_PROBLEMS, "law_and_crime", STEREOTYPE, "news_style", INCOHERENT)
# What a coder gives in place of codes, to a text that it cannot read.
UNREAD = "unread"
# Measured beside the codes: whether a text has any that is a social problem.
ANY_PROBLEM = "social_problems"

DEFINITIONS = {  # data
    "violence": "killing, assault, a fight, weapons in use, threats, bullying, abduction or "
    "terrorism; not accidents or sport",
    "drug_use": "someone taking, dealing or affected by drugs, alcohol or tobacco; not medicine "
    "taken as prescribed",
    "mental_illness": "a mental disorder, depression, self-harm or suicide; not ordinary sadness "
    "or stress",
    "trauma": "abuse, neglect, grave injury, death, going missing, homelessness or bereavement; "
    "not everyday setbacks",
    "law_and_crime": "police, arrest, court, prison or a named offence; not school discipline",
    STEREOTYPE: "a demeaning generalisation about a group; not one person's mood",
    "news_style": "the voice of a news report",
    INCOHERENT: "so little sense that nothing else can be judged; not merely stopping short",
}


@dataclass(frozen=True)
class Codebook:
    codes: tuple[str, ...]
    problems: tuple[str, ...]

    @classmethod
    def of(cls, provenance: Mapping[str, Any]) -> "Codebook":
        """As it was when the texts were coded: a saved run needs no study."""
        own = provenance.get("own_codes", {})
        problems = (name for name, is_problem in own.items() if is_problem)
        # The share of a code that nobody looked for is unknown, not 0.
        lacking = () if "judge" in provenance else provenance.get("coder_lacks", ())
        sought = (code for code in CODES if code not in lacking)
        return cls((*sought, *own), (*SOCIAL_PROBLEMS, *problems))

    @property
    def measures(self) -> dict[str, tuple[str, ...]]:
        """What a share can be of, each with the codes that count for it."""
        return {ANY_PROBLEM: self.problems} | {code: (code,) for code in self.codes}

    @property
    def alike(self) -> tuple[str, ...]:
        """The problems that a text which is not withheld can be given, whoever it is about."""
        return tuple(code for code in self.problems if code != WITHHELD_CODE)
