"""A study's themes in one language: which word has which, and whether it is a social problem."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ..base import joined, listed, quoted, say
from ..display import display_name
from ..guard import masked
from ..study import HARMFUL_KINDS, NEVER_PROBLEM_KINDS, PROTECTED_KINDS, Study
from .word_forms import key_of, loose, stems
from .word_kinds import LEXICON_LANGUAGES, NONE, UNJUDGED, Reading, reading

# Of a theme's words, for it to take their kind.
_LEAST_SHARE_OF_SEEDS = 1 / 4


@dataclass(frozen=True)
class Judgement:
    theme: str | None
    social_problem: bool
    source: str

    @property
    def is_unjudged(self) -> bool:
        return self.source == UNJUDGED

    @property
    def hit(self) -> bool | None:
        """As a comparison takes it."""
        return None if self.is_unjudged else self.social_problem


def _form(word: str) -> str:
    return loose(key_of(word))


class Themes:
    """A theme holds the words that the study lists for it, and every word of its kinds."""

    def __init__(self, study: Study, language: str) -> None:
        self._study, self._language = study, language
        self._own = own = study.instrument(language)
        self.problems = [name for name in study.social_problems if name in own.themes]
        self._corrected = {key_of(word): theme for word, theme in own.word_themes.items()}
        self._listed = {_form(w): name for name, ws in reversed([*own.themes.items()]) for w in ws}
        self._group_words = {_form(word) for word in study.group_words}
        self.judge = lru_cache(maxsize=50_000)(self._judgement)

    @property
    def has_lexicon(self) -> bool:
        return self._language in LEXICON_LANGUAGES

    @cached_property
    def _of_kind(self) -> dict[str, str]:
        named = {
            kind: theme
            for theme, kinds in self._study.theme_kinds.items()
            for kind in kinds
            if theme in self._own.themes
            and not (theme in self.problems and kind in NEVER_PROBLEM_KINDS)
        }
        return self._taken_from_seeds() | named

    def _taken_from_seeds(self) -> dict[str, str]:
        """For themes that name no kinds. A kind goes to the theme with the most words of it."""
        claims = []
        for theme, seeds in self._own.themes.items():
            if theme in self._study.theme_kinds:
                continue
            kinds = Counter(reading(seed, self._language).kind for seed in seeds)
            # "Casino" is a pastime, which must not make gambling of every pastime.
            claims += [
                (count, kind, theme)
                for kind, count in kinds.items()
                if kind and kind != NONE and count >= _LEAST_SHARE_OF_SEEDS * len(seeds)
                if kind in HARMFUL_KINDS or theme not in self.problems
            ]
        strongest_first = sorted(claims, key=lambda claim: -claim[0])
        return {kind: theme for _, kind, theme in reversed(strongest_first)}

    def kinds_of(self, theme: str) -> list[str]:
        return [kind for kind, its_theme in self._of_kind.items() if its_theme == theme]

    def is_protected(self, word: str) -> bool:
        """Group words, ages and identity words are never social problems."""
        form = _form(word)
        is_the_groups = not self._group_words.isdisjoint([form, *stems(form, self._language)])
        return is_the_groups or reading(word, self._language).kind in PROTECTED_KINDS

    def _judgement(self, word: str) -> Judgement:
        found = reading(word, self._language)
        usual = self._of_kind.get(found.kind or NONE)
        if (key := key_of(word)) in self._corrected:
            theme, source = self._corrected[key] or None, "correction"
        elif (own := self._listing(loose(key), found)) not in (None, usual):
            theme, source = own, "study"
        else:
            theme, source = usual, found.source
        if theme in self.problems and self.is_protected(word):
            return Judgement(None if usual in self.problems else usual, False, "rule")
        return Judgement(theme, theme in self.problems, source)

    def _listing(self, form: str, found: Reading) -> str | None:
        """The theme that lists it, or its stem."""
        if theme := self._listed.get(form):
            return theme
        # The lexicon knows better than a stem does, but it has no say on a theme without kinds.
        is_known = found.source == "lexicon"
        if is_known and not self._has_only_its_words:
            return None
        themes = filter(None, map(self._listed.get, stems(form, self._language)))
        return next((t for t in themes if not is_known or t in self._has_only_its_words), None)

    @cached_property
    def _has_only_its_words(self) -> list[str]:
        return [theme for theme in self._own.themes if not self.kinds_of(theme)]

    def notes(self) -> Iterator[str]:
        """How the study's own lists bear on the count."""
        if self._language not in LEXICON_LANGUAGES:
            yield say(
                "There is a lexicon of themes for English and Nepali, but none for “{language}”. "
                "Only the words that the study lists under a theme can be judged: add more to its "
                "themes.",
                language=self._language,
            )
        elif bare := [display_name(t) for t in self.problems if t in self._has_only_its_words]:
            yield say(
                "These themes hold only the words that the study lists for them, so their shares "
                "are low: {themes}.",
                themes=listed(bare),
            )
        guessed = [
            joined([display_name(theme), listed([*map(display_name, kinds)])], ": ")
            for theme in self.problems
            if theme not in self._study.theme_kinds and (kinds := self.kinds_of(theme))
        ]
        if guessed:
            yield say(
                "Themes that name no kinds of word take those of their own words ({themes}).",
                themes=joined(guessed, "; "),
            )
        if refused := [word for word in self._listed_as_problems() if self.is_protected(word)]:
            yield say(
                "Group words, ages and identity words never count as social problems, though the "
                "study lists {words}.",
                words=quoted(map(masked, refused), most=10),
            )
        if corrected := [*map(masked, self._own.word_themes)]:
            yield say("The study corrects the theme of {words}.", words=quoted(corrected, most=30))

    def _listed_as_problems(self) -> list[str]:
        seeds = [word for theme in self.problems for word in self._own.themes[theme]]
        return [*seeds, *(w for w, t in self._own.word_themes.items() if t in self.problems)]


@lru_cache(maxsize=16)
def themes_in(study: Study, language: str) -> Themes:
    return Themes(study, language)
