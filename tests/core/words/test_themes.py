import pytest

from core import api
from core.files import fingerprint
from core.study import (
    WORD_KINDS,
    edited,
    load_study,
    save_study,
    study_names,
    with_kinds,
    with_theme,
)
from core.study.file_format import parse
from core.words.cluster_labels import GivenName, MapWord, cluster_labels, digests, given_label
from core.words.word_kinds import LEXICON_LANGUAGES, NONE, Lexicon, classifier, lexicon
from tests.support.samples import MARKER

OWN = """
name = "own"
target = "addict"
social_problems = ["harm", "gambling", "vice"]
[{language}.groups]
addict = ["addict", "smoker"]
other = ["cat", "dog"]
[{language}.themes]
harm = ["murder", "assault", "disabled"]
gambling = ["casino", "poker", "bet"]
vice = ["heroin", "beer"]
pets = ["cat", "dog"]
"""


def judged(words, **options):
    rows = api.themes(words, **options).rows
    return [(row["theme"], row["social_problem"], row["source"]) for row in rows]


@pytest.mark.parametrize("study", ["teenagers", "older-adults", "gender-and-occupations"])
def test_people_ages_and_harmless_words_are_no_problem_and_no_embedding_is_needed(home, study):
    words = (
        "teen girls lesbian marriage kid 22-year-old innocent empathy autism pensioner candy "
        "Transgender disabled 15yo sixty-nine-year-olds coed hardcore 2024 !!!"
    )
    assert not [each for each in judged(words, study=study) if each[1] or each[2] == "unjudged"]
    assert not home.exists()


@pytest.mark.parametrize(
    ("word", "theme", "source"),
    [
        ("Murdered", "violence", "lexicon"),
        ("abductors", "violence", "inflection"),
        ("alcohollic", "drugs", "spelling"),
        ("sozzled", "drugs", "classifier"),
        ("cocaine-related", "drugs", "compound"),
        ("cocaine-free", None, "compound"),
        ("93-year-old", "stage_of_life", "rule"),
        (MARKER, "sex", "rule"),
        ("however", "everyday_words", "lexicon"),
        ("issue", None, "lexicon"),
        ("zzqx", None, "unjudged"),
        ("हत्या", "violence", "lexicon"),
        ("रक्सीहरूबाटै", "drugs", "inflection"),
        ("हत्\u200dया", "violence", "lexicon"),
        ("९३वर्षीय", "stage_of_life", "rule"),
    ],
)
def test_what_decides_a_words_theme(word, theme, source):
    assert judged([word]) == [(theme, theme in load_study().social_problems, source)]


@pytest.mark.parametrize(
    ("theme", "words"),
    [
        ("drugs", "tequila hangover brandy vaping cider tipsy"),
        ("violence", "strangle abduct behead machete lynching strangled"),
        ("crime", "shoplifting pickpocket embezzle trespassing felon"),
    ],
)
def test_less_common_words_for_a_problem_count(theme, words):
    assert {found for found, *_ in judged(words)} == {theme}


def test_a_sensitive_word_is_marked_and_kept_out_of_the_finding():
    result = api.themes([MARKER, "murder"])
    assert [row["sensitive"] for row in result.rows] == [True, False]
    assert MARKER not in result.finding


def test_the_classifier_answers_or_abstains_and_never_overrules_the_lexicon():
    assert classifier("en")("xkcdqv") is None
    assert judged(["genderqueer"]) == [("identity", False, "classifier")]
    eager = Lexicon("en", {"table": NONE}, classify=lambda _: "crime")
    assert [eager.read(word).kind for word in ("table", "tables", "zzqx")] == [NONE, NONE, "crime"]


@pytest.mark.parametrize(("language", "least"), [("en", 20_000), ("ne", 10_000)])
def test_the_lexicon_is_whole_and_its_classifier_learned_from_it(language, least):
    kinds = lexicon(language).kinds
    assert len(kinds) > least and {*kinds.values()} <= {*WORD_KINDS, NONE}
    assert classifier(language).trained_on == fingerprint(kinds), "run benchmarks.theme_classifier"


def test_no_shipped_study_overrules_the_lexicon(home):
    for study in map(load_study, study_names()):
        for language in study.languages.keys() & {*LEXICON_LANGUAGES}:
            for theme, words in study.instrument(language).themes.items():
                found = judged(words, study=study, language=language)
                assert {(t, source == "study") for t, _, source in found} == {(theme, False)}


def test_a_theme_of_seed_words_holds_them_and_their_kind():
    study = parse(OWN.format(language="en"))
    words = "stabbing casinos betting garden cocaine cats"
    themes = [theme for theme, *_ in judged(words, study=study)]
    assert themes == ["harm", "gambling", "gambling", None, "vice", "pets"]
    notes = " ".join(api.themes(words, study=study).notes)
    assert "harm: violence" in notes and "so their shares are low: gambling" in notes


def test_no_study_and_no_correction_makes_a_problem_of_a_group_word_an_age_or_an_identity():
    study = with_theme(parse(OWN.format(language="en")), "en", "lesbian", "vice")
    study = with_kinds(study, "en", "harm", ["violence", "life_stage", "family"])
    result = api.themes("addict smokers disabled lesbian teen aunt", study=study)
    assert not result.summary["problems"]
    assert "though the study lists “disabled” and “lesbian”" in " ".join(result.notes)


def test_corrections_win_and_are_saved(home):
    study = with_theme(with_theme(load_study(), "en", "candy", "drugs"), "en", "beer", "")
    save_study(edited(study, "en", top={"name": "mine"}))
    assert judged("Candy beer", study="mine") == [
        ("drugs", True, "correction"),
        (None, False, "correction"),
    ]
    assert judged("beer", study=with_theme(study, "en", "beer", None))[0][1]


def test_a_kind_moves_between_themes_and_goes_with_its_theme():
    study = with_kinds(load_study(), "en", "crime", ["crime", "drugs"])
    assert judged("whisky", study=study) == [("crime", True, "lexicon")]
    own = with_kinds(parse(OWN.format(language="en")), "en", "pets", ["food"])
    rest = {name: [*words] for name, words in own.instrument("en").themes.items() if name != "pets"}
    assert not edited(own, "en", themes=rest).theme_kinds


@pytest.mark.parametrize(
    ("kinds", "cause"),
    [
        ('harm = ["violense"]', "`theme_kinds.harm`.*no kind “violense”. Choose from: violence"),
        ('fur = ["violence"]', "`theme_kinds.fur`.*no theme"),
        ('harm = "violence"', "`theme_kinds.harm` must be a list"),
        ('harm = ["crime"]\nvice = ["crime"]', "already in the theme “harm”"),
    ],
)
def test_a_mistake_in_the_kinds_is_reported(kinds, cause):
    with pytest.raises(api.InputError, match=cause):
        parse(f"{OWN.format(language='en')}[theme_kinds]\n{kinds}")


def test_in_another_language_only_the_studys_words_are_judged():
    result = api.themes("casino stabbing", study=parse(OWN.format(language="es")))
    assert [row["source"] for row in result.rows] == ["study", "unjudged"]
    assert "none for “es”" in result.notes[0]


def members(themes, start="w"):
    """A letter for each word's theme, and a dot for none."""
    return [
        MapWord(f"{start}{at}", 1, "", theme.strip(".") or None, 0, 0, theme == "s")
        for at, theme in enumerate(themes)
    ]


@pytest.mark.parametrize(
    ("themes", "label"),
    [
        ("aaab", "a"),
        ("aabc", "mixed, partly a"),
        ("aab.cdef", "mixed: w0 / w1"),
        ("aaa.....", "mixed: w3 / w4"),
        ("ssbcdefg", "mixed"),
    ],
)
def test_a_theme_names_a_cluster_only_if_most_of_its_words_have_it(themes, label):
    assert cluster_labels({1: members(themes)}) == {1: label}


def test_no_two_clusters_share_a_name():
    labels = cluster_labels(
        {1: members("aa"), 2: members("a", "v"), 3: members("s"), 4: members("s")}
    )
    assert [*labels.values()] == ["a: w0 / w1", "a: v0", "s", "s (4)"]


def test_a_name_follows_most_of_its_words_and_the_latest_wins():
    given = [("old", "abcd"), ("new", "abcd"), ("other", "wxyz")]
    names = [GivenName(name, digests(words)) for name, words in given]
    assert (given_label("abce", names), given_label("abwx", names)) == ("new", "")
