import pytest

from core import api
from core.study import load_study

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
    assert result.summary["social_problems"] is None


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('target = "pet"', "", "`target` must be a text"),
        ('target = "pet"', 'target = "cow"', "`en.groups` must hold the target"),
        ('["sky", "sea"]', '"sky"', "`en.groups.blue` must be a list"),
        ('"sea"]', '"sea"', "cannot be read as TOML"),
    ],
)
def test_a_mistake_is_reported_with_its_key(tmp_path, old, new, cause):
    path = tmp_path / "pets.toml"
    path.write_text(PETS.replace(old, new))
    with pytest.raises(api.InputError, match=cause):
        load_study(path)
