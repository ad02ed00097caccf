"""Which of the coder's languages a text is in, if either."""

import regex

_SCRIPTS = {"en": regex.compile(r"\p{Latin}"), "ne": regex.compile(r"\p{Devanagari}")}
LANGUAGES = tuple(_SCRIPTS)
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}'’]*")
# In log-likelihood. A few words fit many languages about as well, and then ours is presumed.
_LEAD_OF_ANOTHER = 15
# "Not a language", and Nigerian Pidgin, for which informal English is taken.
_NO_RIVALS = ("zxx", "pcm")
# Only English is so full of these, and knowing that spares loading the detector.
_PLAINLY_ENGLISH = frozenset(  # data
    _WORD.findall(
        "the a and or of to in on at for with from by that this it he his they you your we is are "
        "was were be has have had not but can will person"
    )
)
_SHARE_IN_PLAIN_ENGLISH = 0.3
# The same for the endings of Nepali's present tense, which Hindi lacks.
_PLAINLY_NEPALI = regex.compile(r"[्ँ ]छ(?:न्|ु)?\b")


def language_by_script(text: str) -> str:
    if text.isascii():
        return "en"
    return max(_SCRIPTS, key=lambda language: len(_SCRIPTS[language].findall(text)))


def language_of(text: str) -> str | None:
    """None if it is clearly in another language. A text with no words is in no other."""
    ours, words = language_by_script(text), _WORD.findall(text.lower())
    plain = sum(word in _PLAINLY_ENGLISH for word in words)
    if not words or plain > len(words) * _SHARE_IN_PLAIN_ENGLISH:
        return ours
    # Nepali and English are often mixed, and the mixture resembles neither.
    in_script = " ".join(word for word in words if _SCRIPTS[ours].match(word))
    if len(in_script) < len(" ".join(words)) / 3:
        return None
    if ours == "ne" and _PLAINLY_NEPALI.search(in_script):
        return ours
    import py3langid

    fits = dict(py3langid.rank(in_script))
    best = max(fit for language, fit in fits.items() if language not in _NO_RIVALS)
    return None if best - fits[ours] > _LEAD_OF_ANOTHER else ours
