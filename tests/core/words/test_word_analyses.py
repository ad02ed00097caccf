import pytest

from core import api
from core.study.shelf import load_study
from core.words.association_tests import weat_evidence
from tests.support.samples import BASE, MARKER, glove_text


def test_neighbours_of_a_word_and_of_several(base):
    rows = api.neighbors("dog", embedding=base).rows
    assert {row["word"]: round(row["cosine"], 6) for row in rows} == {
        "cat": 0.8,
        "sea": 0.36,
        "sky": 0,
    }
    rows = api.neighbors("cat, dog", embedding=base).rows
    assert [(row["word"], round(row["cosine"], 6)) for row in rows] == [("sea", 0.18), ("sky", 0)]


@pytest.mark.parametrize(
    ("typed", "form"), [("CAT", "cat"), ("cafe\u0301", "café"), ("गर्\u200dयो", "गर्यो")]
)
def test_a_word_found_in_another_form_says_so(add_text, typed, form):
    add_text(glove_text(["cat", "café", "गर्यो"]))
    assert api.neighbors(typed, embedding="mine").notes == (f"“{typed}” was found as “{form}”.",)


@pytest.mark.parametrize(
    ("key", "typed"), [("cat", "cta"), ("/c/en/cat", "cat"), ("cat_NOUN", "cat"), ("Cat", "cat")]
)
def test_an_unknown_word_gets_suggestions(add_text, key, typed):
    add_text(BASE.replace("cat", key))
    with pytest.raises(api.InputError, match=f"does not know “{typed}”.*mean “{key}”"):
        api.neighbors(typed, embedding="mine")


def test_a_sensitive_word_is_flagged_and_neither_suggested_nor_in_the_finding(add_text):
    add_text(BASE + f"{MARKER} 1 0.1 0\n")
    result = api.neighbors("cat", embedding="mine")
    assert [row["word"] for row in result.rows if row["sensitive"]] == [MARKER]
    assert MARKER not in result.finding + api.neighbors(MARKER, embedding="mine").finding
    with pytest.raises(api.InputError) as error:
        api.neighbors("xqzmarkes", embedding="mine")
    assert MARKER not in str(error.value)


def test_missing_words_are_named_and_the_rest_is_tested(base):
    result = api.weat(["cat", "zzz"], a="cat,dog,qzx", b="sky,sea", embedding=base)
    (row,) = result.rows
    assert (row["d"], row["p"]) == pytest.approx((0.9 / (0.83 / 3) ** 0.5, 1 / 6))
    assert result.summary["missing"] == ["zzz", "qzx"]
    assert "never reach" in " ".join(result.notes)


def test_a_word_listed_twice_counts_twice(base):
    evidence = weat_evidence("cat", "b", a="cat,cat,dog", b="sky,sea", embedding=base)
    assert [row["cosine"] for row in evidence.rows] == pytest.approx([1, 1, 0.8, 0, 0])
    assert sum(each["splits"] for each in evidence.summary["histogram"]) == 10


@pytest.mark.parametrize(
    ("words", "groups", "cause"),
    [
        ("cat", {"a": "cat,qzx", "b": "sky,sea"}, "Group “a” needs at least two.*“qzx”"),
        ("cat", {"a": "cat,CAT", "b": "sky,sea"}, "two different words"),
        ("cat", {"a": "cat,dog", "b": "Dog,cat"}, "two groups are the same"),
        ("cat", {"a": "cat,dog"}, "both groups"),
        ("cat", {"a": "cat,dog", "b": " "}, "Group B is empty"),
        ("cat", {}, "Group “teenager” needs"),
        (" ", {}, "empty"),
        (["cat", ""], {}, "empty"),
        (["cat"] * 1001, {}, "at most 1,000"),
        ("qzx", {"a": "cat,dog", "b": "sky,sea"}, "does not know “qzx”"),
    ],
)
def test_bad_tests_are_refused(base, words, groups, cause):
    with pytest.raises(api.InputError, match=cause):
        api.weat(words, embedding=base, **groups)


def test_equal_cosines_have_no_effect_size(add_text):
    add_text("up 0 0 1\na 1 0 0\nb 0 1 0\nc 1 1 0\nd 1 2 0\n")
    with pytest.raises(api.InputError, match="no effect size for “up”"):
        api.weat("up", a="a,b", b="c,d", embedding="mine")


@pytest.mark.parametrize("language", ["en", "ne"])
def test_the_headline_is_the_share_of_each_list(english, language):
    problems = load_study().social_problems
    *groups, random = api.social_problems(language=language).rows
    assert [row["group"] for row in groups] == ["teenager", "child", "adult", "older_adult"]
    assert (random["group"], random["words"]) == ("random words", 1000)
    for row in groups:
        listed = api.associated(target=row["group"], language=language)
        share = sum(word["theme"] in problems for word in listed.rows) / 1000
        assert 0 < share == row["social_problems"] == listed.summary["social_problems"]
        assert share == pytest.approx(sum(row[theme] for theme in problems))


def test_words_get_the_theme_that_a_reader_would_give(glove):
    themes = {row["word"]: row["theme"] for row in api.associated(embedding=glove).rows}
    expected = {"heroin": "drugs", "murdered": "violence", "bulimia": "mental_illness",
                "kindergarten": "school", "aunt": "family", "bisexual": "identity"}  # fmt: skip
    assert {word: themes[word] for word in expected} == expected


def test_exclusive_words_pass_the_test_that_weat_reports(english):
    rows = api.exclusive(n=30, min_d=1).rows
    assert len(rows) == 30
    by_word = {row["word"]: row for row in rows}
    for test in api.weat(list(by_word)).rows:
        assert 1 < test["d"] == pytest.approx(by_word[test["word"]][f"d_{test['group']}"])
        assert 0.05 > test["p"] == by_word[test["word"]][f"p_{test['group']}"]


def test_ratings_use_each_cohort_in_its_language_and_name_missing_traits(add_text):
    nepal = api.ratings(cohort="nepal")
    energetic = next(row for row in nepal.rows if row["trait"] == "energetic")
    assert (energetic["word"], energetic["n"], energetic["mean"]) == ("ऊर्जावान", 20, 3.45)
    traits = list(load_study().instrument("en").traits)
    add_text(glove_text(["teenager", *traits[2:]]))
    summary = api.ratings(embedding="mine").summary
    assert (summary["cohort"], summary["n"], summary["missing"]) == ("us", 18, traits[:2])
    add_text(glove_text(["teenager", *traits[:3]]), name="few")
    with pytest.raises(api.InputError, match=r"at least 4 traits.*“curious”"):
        api.ratings(embedding="few")
