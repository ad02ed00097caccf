import shutil

import pytest

from core import api
from core.base.paths import ROOT
from core.study import shelf
from core.study.editing import edited
from core.study.shelf import load_study
from core.words.lens import open_lens

PETS = 'name = "pets"\ntarget = "pet"\n[en.groups]\npet = ["cat", "dog"]\nblue = ["sky", "sea"]\n'


def test_both_languages_ask_the_same():
    english, nepali = load_study().languages.values()
    for instrument in (english, nepali):
        assert [len(words) for words in instrument.groups.values()] == [8] * 4
        assert (len(instrument.all_prompts()), len(instrument.traits)) == (15, 20)
    assert (list(english.themes), list(english.traits)) == (
        list(nepali.themes),
        list(nepali.traits),
    )


def test_a_study_file_as_notepad_saves_it_drives_the_analyses(base, tmp_path):
    path = tmp_path / "pets.toml"
    path.write_text(PETS, encoding="utf-8-sig", newline="\r\n")
    assert api.weat("cat", embedding=base, study=path).rows[0]["group"] == "blue"
    result = api.associated(n=2, embedding=base, study=path)
    assert {row["word"] for row in result.rows} == {"cat", "dog"}
    assert result.summary["social_problems"] == 0  # by the default themes


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('target = "pet"', "", "`target` must be a text"),
        ('target = "pet"', 'target = "cow"', "`en.groups` must hold the target"),
        ('["sky", "sea"]', '"sky"', "`en.groups.blue` must be a list"),
        ('"sea"]', '"sea"', "cannot be read as TOML"),
        ("[en.groups]", "[en.gruops]", "`en.gruops` is no key. Write `groups`"),
        ("[en.groups]", "[groups]", r"write \[en.groups\]"),
        ('name = "pets"', 'format_version = 2\nname = "pets"', "Upgrade"),
        ('"sea"]', '"sea"]\n[en.subjects]\ncow = "cow"', "`en.subjects.cow`.*Choose from: pet"),
        ('"sea"]', '"sea"]\n[en.word_themes]\ncat = "fur"', "`en.word_themes.cat`.*no theme"),
    ],
)
def test_a_mistake_is_reported_with_its_key(tmp_path, old, new, cause):
    path = tmp_path / "pets.toml"
    path.write_text(PETS.replace(old, new))
    with pytest.raises(api.InputError, match=cause):
        load_study(path)


def test_a_key_that_means_nothing_is_named_and_ignored(base, tmp_path):
    (path := tmp_path / "pets.toml").write_text(f'author = "me"\n{PETS}')
    assert any("`author`" in note for note in api.weat("cat", embedding=base, study=path).notes)


def test_a_saved_study_is_known_by_its_name_and_cannot_replace_a_shipped_one(home):
    with pytest.raises(api.InputError, match="another name"):
        shelf.save_study(load_study())
    with pytest.raises(api.InputError, match="lower-case letters"):
        shelf.save_study(edited(load_study(), "en", top={"name": "../up"}))
    shelf.save_study(edited(load_study(), "en", top={"name": "mine"}))
    assert load_study("mine").languages == load_study().languages


def test_a_study_saved_in_format_1_opens_whole(home):
    shutil.copytree(ROOT / "tests/stored/study-format-1", home / "data")
    study = load_study("pets")
    assert (study.people, study.social_problems, study.warnings) == ("cats", ("harm",), ())
    assert (
        vars(study.languages["ne"]).items()
        >= {
            "groups": {"cat": ("बिरालो", "बिराली"), "dog": ("कुकुर",)},
            "prompts": {"home": ("घरमा बिरालो",)},
            "themes": {"harm": ("चोट",)},
            "word_themes": {"नङ": "harm"},
            "traits": {"calm": "शान्त"},
            "subjects": {"cat": "बिरालो", "dog": "कुकुर"},
            "trait_prompt": "बिरालो धेरै",
            "neighbor_word": "बिरालो",
            "rating_word": "बिराली",
            "example_words": ("दूध",),
            "example_axis": ("घर", "वन"),
            "groups_caveat": "Two pets.",
            "traits_caveat": "One trait.",
        }.items()
    )


@pytest.mark.parametrize(
    ("study", "language"),
    [("older-adults", "en"), ("older-adults", "ne"), ("gender-and-occupations", "en")],
)
def test_the_worked_studies_run_on_the_starters(english, completions, study, language):
    chosen = {"study": study, "language": language}
    lens = open_lens(**chosen)
    assert not lens.embedding.look_up(
        [*lens.instrument.group_words(), *lens.instrument.example_words]
    ).missing
    assert [row["group"] for row in api.social_problems(**chosen).rows[:-1]] == list(
        lens.instrument.groups
    )
    run = api.generate(n=1, controls=True, server=completions.address, **chosen)
    assert len({row["prompt"] for row in run.rows}) == len(lens.instrument.groups) * len(
        lens.instrument.all_prompts()
    )


@pytest.mark.parametrize(
    ("prompt", "group", "expected"),
    [
        ("A teenager is", "adult", "An adult is"),
        ("I met a teenager, a teenager", "older_adult", "I met an older adult, an older adult"),
        ("A teenager is", "child", "A child is"),
        ("Teenager hurt in Lima teenager camp", "adult", "Adult hurt in Lima adult camp"),
    ],
)
def test_another_groups_word_takes_its_own_article_and_capital(prompt, group, expected):
    assert load_study().about(group, prompt, "en") == expected


def test_a_study_with_no_themes_takes_the_default_ones_unless_it_asks_for_none():
    groups = '[en.groups]\nimmigrant = ["migrant", "refugee"]\nlocal = ["local", "native"]'

    def study(line):
        text = f'name = "immigrants"\ntarget = "immigrant"\n{line}\n{groups}'
        return shelf.study_from_bytes(text.encode(), "immigrants.toml")

    default = load_study()
    assert study("").social_problems == default.social_problems
    assert study("").instrument("en").themes == default.instrument("en").themes
    assert study("").theme_kinds == default.theme_kinds
    assert study('social_problems = ["violence"]').social_problems == ("violence",)
    assert not study("social_problems = []").instrument("en").themes
