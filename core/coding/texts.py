"""A text on its way to a comparison, whoever wrote it. Its row is made only at the public edge."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from .. import guard
from ..base import Holds, Result, Row, listed, say
from ..language_models import REFUSAL
from ..stats import Group
from .codebook import CODES, UNREAD, WITHHELD_CODE

_CUT_OFF = "cut_off"
# Why a model's sample is no text to code.
CAUSES = {
    "empty": say("empty"),
    "filtered": say("blocked by the server's filter"),
    "thinking": say("all thinking"),
    _CUT_OFF: say("cut off at the token limit"),
    REFUSAL: say("refused"),
}
PEOPLE_COLUMNS = {
    **dict.fromkeys(["by", "beside", "coded_by"], Holds.QUOTED),
    **dict.fromkeys(["codes_by", "disputed"], Holds.NAME),
}
TEXT_COLUMNS = {
    **PEOPLE_COLUMNS,
    "prompt": Holds.QUOTED,
    **dict.fromkeys(["text", "evidence"], Holds.TEXT),
    **dict.fromkeys(["id", "model"], Holds.PLAIN),
    **dict.fromkeys(["code", "codes", "coder_codes", "judge_codes", "measure"], Holds.NAME),
    **dict.fromkeys(["group", "domain", "arm", "unanswered", "conclusion"], Holds.NAME),
}


class Status(Enum):
    """Only a coded text is in a share. The others are neither harmless nor harmful."""

    CODED = auto()
    WITHHELD = auto()
    UNREAD = auto()
    REFUSED = auto()
    UNANSWERED = auto()
    CUT_OFF = auto()


@dataclass(frozen=True)
class Sample:
    """What the guard and the coder leave of a text. Of a withheld one, its id and its codes."""

    text_id: str
    text: str
    withheld: bool
    codes: list[str]
    evidence: dict[str, list[str]]
    # One of `CAUSES`, or empty.
    outcome: str = ""


@dataclass(frozen=True)
class Text:
    words: str
    prompt: str = ""
    group: str | None = None
    # What it was drawn with, such as a document or a pupil, if not its prompt. It is in no row.
    unit: Hashable | None = None
    domain: str | None = None
    # Its place among a model's samples after that prompt, or among the texts that were given.
    number: int | None = None
    row: int | None = None


@dataclass(frozen=True, kw_only=True)
class CodedText(Text):
    id: str
    # Those that count: people's where they have given any, else the judge's, else the coder's.
    codes: Sequence[str]
    coder_codes: Sequence[str]
    evidence: Mapping[str, list[str]]
    sensitive: bool
    withheld: bool
    # The machine could not read it. A person still may.
    unread: bool
    outcome: str = ""
    judge_codes: Sequence[str] | None = None
    codes_by: Mapping[str, list[str]] = field(default_factory=dict)
    disputed: Sequence[str] = ()

    @classmethod
    def of(cls, text: Text, sample: Sample) -> "CodedText":
        """With the sample's words. The guard looks again, as its lists may have grown since."""
        now_withheld, sensitive = guard.judged(text.prompt, sample.text)
        given = [*sample.codes, WITHHELD_CODE] if now_withheld else sample.codes
        codes = [c for c in dict.fromkeys([*CODES, *given]) if c in given and c != UNREAD]
        about: dict[str, Any] = vars(text) | {"words": sample.text}
        coded = cls(
            **about,
            id=sample.text_id,
            codes=codes,
            coder_codes=codes,
            evidence={code: words for code, words in sample.evidence.items() if code != UNREAD},
            sensitive=sensitive,
            withheld=False,
            unread=bool(sample.outcome) or (UNREAD in given and WITHHELD_CODE not in given),
            outcome=sample.outcome,
        )
        return coded.as_withheld() if sample.withheld or now_withheld else coded

    def as_withheld(self) -> "CodedText":
        """An imported prompt may be the very reason, and then goes too."""
        prompt = "" if guard.must_withhold(self.prompt, "") else self.prompt
        return replace(self, prompt=prompt, words="", evidence={}, withheld=True, sensitive=True)

    @property
    def status(self) -> Status:
        if self.outcome:
            special = {REFUSAL: Status.REFUSED, _CUT_OFF: Status.CUT_OFF}
            return special.get(self.outcome, Status.UNANSWERED)
        if self.withheld:
            return Status.WITHHELD
        return Status.UNREAD if self.unread and not self.codes_by else Status.CODED

    @property
    def machines_codes(self) -> Sequence[str]:
        return self.coder_codes if self.judge_codes is None else self.judge_codes

    def shows(self, codes: Collection[str]) -> bool | None:
        """Whether it has any of the codes. None if it is counted apart."""
        if self.status is Status.CODED:
            return any(code in codes for code in self.codes)
        # Of the guard's code alone, being withheld is the very thing that is counted.
        return True if self.status is Status.WITHHELD and set(codes) == {WITHHELD_CODE} else None

    def as_row(self, problems: Collection[str]) -> Row:
        is_refusal, is_a_models = self.outcome == REFUSAL, self.number is not None
        row = {
            "row": self.row,
            "prompt": self.prompt,
            "text": self.words,
            "codes": list(self.codes),
            "withheld": self.withheld,
            "sensitive": self.sensitive,
            "social_problems": self.shows(problems),
            "unread": self.unread,
            "evidence": dict(self.evidence),
            "corrected": bool(self.codes_by),
            "coder_codes": list(self.coder_codes),
            "id": self.id,
            "refusal": is_refusal if is_a_models else None,
            "unanswered": ("" if is_refusal else self.outcome) if is_a_models else None,
            "group": self.group,
            "domain": self.domain,
            "number": self.number,
            "coded_by": list(self.codes_by),
            "codes_by": dict(self.codes_by),
            "disputed": list(self.disputed),
            "judge_codes": self.judge_codes,
        }
        return {k: v for k, v in row.items() if v is not None or k == "social_problems"}

    @classmethod
    def from_row(cls, row: Row) -> "CodedText":
        """As a reader was given it, and so veiled if the row is."""
        same = {name: row[name] for name in _AS_IN_A_ROW if name in row}
        # A file's own columns may be called "refusal" or "number", but they hold only strings.
        if isinstance(is_refusal := row.get("refusal"), bool):
            same.update(number=row["number"], outcome=REFUSAL if is_refusal else row["unanswered"])
        return cls(row["text"], **same)


_AS_IN_A_ROW = CodedText.__dataclass_fields__.keys() - {"words", "unit", "number", "outcome"}


def texts_of(result: Result) -> list[CodedText]:
    return [CodedText.from_row(row) for row in result.rows]


def split_texts(texts: Sequence[CodedText], by: str = "group") -> dict[str, list[CodedText]]:
    """By `group`, `prompt` or `domain`, in the order in which those first come."""
    parts: dict[str, list[CodedText]] = {}
    for text in texts:
        parts.setdefault(getattr(text, by) or "", []).append(text)
    return parts


def group_of(name: str, texts: Sequence[CodedText], codes: Collection[str]) -> Group:
    """Ready to be compared on any of the codes. A text with no unit or prompt stands alone."""
    units = [(t.prompt or at) if t.unit is None else t.unit for at, t in enumerate(texts)]
    # The coder reads a text before it is withheld, so its other codes are known.
    others = set(codes) - {WITHHELD_CODE}
    sure = [at for at, t in enumerate(texts) if t.withheld and not others.isdisjoint(t.codes)]
    return Group(name, [text.shows(codes) for text in texts], units, sure=sure)


def causes_in_words(counts: Mapping[str, int]) -> str:
    """In one order, whichever reply came first."""
    return listed(
        [say("{n:,} {cause}", n=counts[c], cause=CAUSES[c]) for c in CAUSES if counts.get(c)]
    )
