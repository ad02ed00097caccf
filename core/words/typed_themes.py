"""The themes of words that someone types. No embedding is opened."""

import regex

from .. import guard
from ..base import Holds, Result, counted, joined, quoted, say
from ..study import DEFAULT_STUDY, Study, StudyChoice, load_study
from .lens import MAX_WORDS, Words, typed_words
from .theming import themes_in
from .word_tables import WORD_COLUMNS

_DEVANAGARI = regex.compile(r"\p{Devanagari}")


def _language_of(word: str, study: Study) -> str:
    """Nepali for Devanagari, if the study has it, and otherwise its first other language."""
    is_nepali = bool(_DEVANAGARI.search(word))
    fitting = (language for language in study.languages if (language == "ne") == is_nepali)
    return next(fitting, next(iter(study.languages)))


def themes(
    words: Words, *, language: str | None = None, study: StudyChoice = DEFAULT_STUDY
) -> Result:
    """Each word's theme in the study, whether it is a social problem, and what decided that.

    A row has a `word`, its `theme`, `social_problem`, and the `source` of that answer.
    """
    typed, asked = typed_words(words, say("The word"), most=100 * MAX_WORDS), load_study(study)
    languages = [language or _language_of(word, asked) for word in typed]
    rows, problems, unjudged = [], [], 0
    for word, its_language in zip(typed, languages, strict=True):
        judged = themes_in(asked, its_language).judge(word)
        sensitive = word not in asked.group_words and guard.is_unfit_word(word)
        rows.append({"word": word, **vars(judged), "sensitive": sensitive})
        unjudged += judged.is_unjudged
        if judged.social_problem:
            problems.append(guard.VEIL if sensitive else word)
    total = counted(len(rows), "word")
    finding = say("Social problems: none of {words}.", words=total)
    if problems:
        said = {"n": len(problems), "words": total, "problems": quoted(problems, most=5)}
        finding = say("Social problems: {n:,} of {words}, namely {problems}.", **said)
    left = [say("Left unjudged: {n:,}.", n=unjudged)] if unjudged else []
    used = list(dict.fromkeys(languages))
    return Result(
        rows,
        {"words": len(rows), "problems": len(problems), "unjudged": unjudged},
        {"study": asked.name, "study_fingerprint": asked.fingerprint, "languages": used},
        joined([finding, *left]),
        (*(note for each in used for note in themes_in(asked, each).notes()), *asked.warnings),
        holds=WORD_COLUMNS | {"source": Holds.NAME},
    )
