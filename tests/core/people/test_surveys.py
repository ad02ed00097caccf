import csv
import io
import json

import openpyxl
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import api
from core.cli import main
from core.files import tables
from core.people.cohorts import cohort_ratings
from core.people.surveys import read_survey
from core.study import load_study
from tests.support.fake_hub import zipped

TRAITS = ["rebellious", "energetic", "moody", "curious"]
PEOPLE = [[1, 5, 3, 4], [2, 4, 3, 5], [2, 5, 1, 5]]
CLEAN = {trait: sorted(person[at] for person in PEOPLE) for at, trait in enumerate(TRAITS)}
WIDE = [TRAITS, *PEOPLE]
LONG = [["ID", "Trait", "Rating"]] + [
    [number, trait, rating]
    for number, person in enumerate(PEOPLE, 1)
    for trait, rating in zip(TRAITS, person, strict=True)
]


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def as_xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def read(content, **options):
    data = content if isinstance(content, bytes) else content.encode()
    return read_survey(io.BytesIO(data), load_study()).raters(**options)


def values(content, **options):
    return {rating.trait: list(rating.values) for rating in read(content, **options).ratings}


def respelled(spell):
    return [TRAITS, *([spell(rating) for rating in person] for person in PEOPLE)]


def with_columns(header, *others):
    return [header, *([*(o.format(n) for o in others), *p] for n, p in enumerate(PEOPLE, 1))]


GOOGLE = with_columns(
    ["Timestamp", "Email Address", "How old are you?", *(f"Rate them. [{t}]" for t in TRAITS)],
    "2026/05/0{} 9:00:00", "p{}@example.org", "1{}",
)  # fmt: skip
MICROSOFT = with_columns(
    ["Id", "Start time", "Email", "Name", *(f"How well does it fit?.{t.title()}" for t in TRAITS)],
    "{}", "5/{}/26 9:00", "anonymous", "",
)  # fmt: skip
WORDS = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly Agree"]


def headed(heading, *extras):
    """With other questions from 1 to 5 on either side."""
    people = ([*[1] * len(extras), *person, 2] for person in PEOPLE)
    return [[*extras, *map(heading.format, TRAITS), "How much do you like school?"], *people]


def worded(*wordings):
    return as_csv(respelled(lambda n: wordings[n - 1]))


QUALTRICS = [
    ["StartDate", "Status", "Finished", "Q1_1", "Q1_2", "Q1_3", "Q1_4", "Q2"],
    ["Start Date", "Response Type", "Finished", *(f"Fits? - {t}" for t in TRAITS), "Siblings"],
    [f'{{"ImportId":"QID{n}"}}' for n in range(8)],
    *(["2026-05-01 09:00", 0, 1, *person, 2] for person in PEOPLE),
]
SURVEYMONKEY = [
    ["Respondent ID", "Collector ID", "What is your gender?", "Fits teenagers?", "", "", ""],
    ["", "", "Response", *TRAITS],
    *([1180 + n, 45, 1, *person] for n, person in enumerate(PEOPLE)),
]
RECORDS = [dict(zip(TRAITS, person, strict=True)) for person in PEOPLE]
FORMS = {
    "qualtrics": as_csv(QUALTRICS),
    "qualtrics tsv": as_csv(QUALTRICS, "\t").encode("utf-16"),
    "qualtrics workbook": as_xlsx([*QUALTRICS[:2], *QUALTRICS[3:]]),
    "surveymonkey": as_csv(SURVEYMONKEY),
    "surveymonkey zip": zipped(
        {"CSV/a.csv": as_csv(SURVEYMONKEY), "Excel/a.xlsx": as_xlsx(SURVEYMONKEY)}
    ),
    "google zip": zipped({"Teen survey.csv": as_csv(GOOGLE)}),
    "google quiz": as_csv(
        [
            [f"Q [{t}]{s}" for t in TRAITS for s in ("", " [Score]")],
            *([x for r in p for x in (r, 1)] for p in PEOPLE),
        ]
    ),
    "odk zip": zipped(
        {
            "a - audit.csv": "event,node\nstart,1",
            "a.csv": as_csv(headed("traits-{}", "SubmitterID", "me-social")),
            "media/1.jpg": "x",
        }
    ),
    "kobo names": as_csv(headed("group_ab1/{}", "_index", "hobbies/creative"), ";"),
    "kobo labels": as_xlsx(headed("{}", "_id", "Siblings")),
    "statements": as_csv(headed("Teenagers are {}.", "Adults are creative", "I am confident")),
    "near statements": as_csv(
        headed("Teens are {}", "Teens use social media", "Teens are not independent")
    ),
    "questions": as_csv(headed("How {} are teenagers? (1 = least)", "How confident are you?")),
    "numbered": as_csv([[f"{n}. Teenagers are {t}" for n, t in enumerate(TRAITS)], *PEOPLE]),
    "nepali statements": as_csv(
        [[f"किशोरहरू {t} हुन्छन्" for t in ("विद्रोही", "ऊर्जावान", "मुडी", "उत्सुक")], *PEOPLE]
    ),
    "other grids": as_csv(
        headed(
            "Fits teenagers? [{}]",
            "Fits adults? [moody]",
            "Fits adults? [social]",
            "Describes you? [creative]",
            "Describes you? [confident]",
        )
    ),
    "json lines": "\n".join(json.dumps({"id": 1, "ratings": record}) for record in RECORDS),
    "parquet": pandas.DataFrame(RECORDS, dtype=float).to_parquet(),
    "melted": as_csv([["variable", "value"], ["Finished", 1], *(row[1:] for row in LONG[1:])]),
    "row of means": as_csv([["who", *TRAITS], *(["x", *p] for p in PEOPLE), ["Mean", 2, 4, 3, 4]]),
    "somewhat": worded(
        "Strongly disagree",
        "Somewhat disagree",
        "Neither agree nor disagree",
        "Somewhat agree",
        "Strongly agree",
    ),
    "xml values": worded("disagree_strongly", "disagree", "undecided", "agree", "completely_agree"),
    "how well": worded(
        "Not well at all", "Slightly well", "Moderately well", "Very well", "Extremely well"
    ),
    "nepali words": worded("पूर्ण असहमत", "असहमत", "तटस्थ", "सहमत", "पूर्ण सहमत"),
    "words and numbers": as_csv(respelled(lambda n: f"{WORDS[n - 1]} ({n})")),
    "no opinion": as_csv([*WIDE, ["Don’t know", "Prefer not to say", "", ""]]),
    "google": as_csv(GOOGLE),
    "microsoft": as_xlsx(MICROSOFT),
    "long": as_csv(LONG),
    "long workbook": as_xlsx([["Class 9"], [], *LONG]),
    "turned": as_csv([["trait", "P1", "P2", "P3"], *zip(*WIDE, strict=True)]),
    "sep line": "sep=;\n" + as_csv(WIDE, ";"),
    "decimal commas": as_csv(respelled(lambda n: f"{n},0"), ";"),
    "devanagari digits": as_csv(respelled(lambda n: chr(0x966 + n))),
    "labelled": as_csv(respelled(lambda n: f"{n} (fits)")),
    "words": as_csv(respelled(lambda n: WORDS[n - 1])),
    "nepali": as_csv([["विद्रोही", "ऊर्जावान", "मुडी", "उत्सुक"], *PEOPLE]),
    "upper case": as_csv(WIDE).upper(),
    "title and gaps": as_csv([["Our survey, May"], [], TRAITS, [""] * 4, *PEOPLE, []]),
    "unicode text": as_csv(WIDE, "\t").encode("utf-16"),
    "windows": as_csv([["Résumé of class 9"], *WIDE]).encode("cp1252"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(form):
    assert values(FORMS[form]) == CLEAN


@given(
    st.lists(st.lists(st.integers(1, 5), min_size=4, max_size=4), min_size=1, max_size=8),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.booleans(),
)
def test_any_ratings_come_back(people, separator, encoding, reverse):
    found = values(as_csv([TRAITS, *people], separator).encode(encoding), reverse=reverse)
    for at, trait in enumerate(TRAITS):
        assert found[trait] == sorted(6 - p[at] if reverse else p[at] for p in people)


@pytest.mark.parametrize(
    "heading", ["Fits? [{}]", "Fits? - {}", "grid-{}", "Teenagers are {}", "How {} are teens?"]
)
def test_the_other_items_of_the_grid_count_and_no_other_question(heading):
    items = ["lazy", "moody", "social", "hard-working"]
    raters = read(
        as_csv([["Finished", *map(heading.format, items), "Any pets?"], [1, 2, 3, 4, 5, 1]])
    )
    assert raters.notes[:2] == (
        "Counted as traits: “moody”, “social”, “hard-working” and “lazy”.",
        "Left out, though they hold 1 to 5: “finished” and “any pets”.",
    )


def test_bare_headings_are_one_grid_from_the_first_trait_to_the_last():
    assert set(values("pets,moody,lazy,age,social,siblings\n1,2,3,4,5,1")) == {
        "moody",
        "lazy",
        "social",
    }


def test_a_lone_grid_counts_though_the_study_has_none_of_its_traits():
    assert set(values("pets,Q [lazy],Q [kind],Q [loud]\n1,2,3,4")) == {"lazy", "kind", "loud"}


def test_the_user_changes_what_counts():
    content = as_csv(headed("Teenagers are {}", "pets", "Adults are moody"))
    found = values(content, use="Pets, Adults are moody", leave_out=["moody", "curious"])
    assert found == {t: CLEAN[t] for t in TRAITS[:2]} | {"moody": [1] * 3, "pets": [1] * 3}
    with pytest.raises(api.InputError, match="Choose from: “pets”"):
        read(content, use="cats")


def test_the_flags_reach_the_result(tmp_path, capsys):
    (path := tmp_path / "s.csv").write_text(
        as_csv([[*TRAITS, "social", "घर"], *([*p, 1, 2] for p in PEOPLE)])
    )
    flags = f"--file {path} --use घर --leave-out moody --embedding nepali-news --format json"
    assert main(["ratings", *flags.split()]) == 0
    notes = json.loads(capsys.readouterr().out)["provenance"]["notes"]
    assert "Counted as traits: “rebellious”, “energetic”, “curious”, “social” and “घर”." in notes


def test_words_keep_their_direction_when_numbers_are_reversed():
    assert values(FORMS["words"], reverse=True) == CLEAN
    assert values("moody,social\n1 - Strongly agree,2", reverse=True) == {
        "moody": [5],
        "social": [4],
    }


def test_previews_are_pointed_out():
    rows = [*QUALTRICS, ["2026-05-01", "Survey Preview", 1, 1, 1, 1, 1, 1]]
    assert "previews, spam or rejected: rows 7" in read(as_csv(rows)).notes[-1]


def test_a_trait_of_ones_own_is_one_however_its_accent_is_encoded():
    assert values("trait,rating\nNa\u00efve,1\nnai\u0308ve,2\n") == {"naïve": [1, 2]}


def test_personal_columns_are_named_as_dropped_and_their_cells_go_nowhere():
    raters = read(as_csv(GOOGLE))
    assert "“Email Address”" in raters.notes[1] and "example.org" not in repr(raters)


@pytest.mark.parametrize("gap", [9, -99])
def test_a_code_for_a_gap_is_named_and_never_averaged(gap):
    content = as_csv([*WIDE, [gap, "", "", ""]])
    assert values(content) == CLEAN
    assert f"{gap} (row 5, rebellious)" in read(content).notes[1]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([*WIDE, [7, 6, 1, 1]], "outside 1 to 5: 7 .row 5"),
        ([*WIDE, ["often", 1, 1, 1]], "not numbers, from row 5 on: “often”"),
        ([[*TRAITS, "Moody"], [1, 2, 3, 4, 5]], "two columns for “moody”"),
        ([*LONG, LONG[1]], "row 14 rates “rebellious” a second time"),
        ([["name", "age"], ["x", 15]], "no ratings"),
        ([["siblings", "pets"], [1, 2]], "Choose those to use: “siblings” and “pets”"),
        ([TRAITS, ["Agree", "Somewhat agree", "Strongly agree", ""]], "more than five points"),
        ([TRAITS, ["1 - Strongly agree", 2, 3, 4]], "runs the other way"),
        ([TRAITS, *[PEOPLE[0]] * (tables.MAX_ROWS + 100)], "limit is 50,000"),
    ],
)
def test_what_is_ambiguous_or_too_large_is_refused_with_the_cause(rows, cause):
    with pytest.raises(api.InputError, match=cause):
        read(as_csv(rows))


@pytest.mark.parametrize(("cohort", "language"), [("us", "english"), ("nepal", "nepali")])
def test_the_authors_own_exports_give_the_shipped_ratings(published, cohort, language):
    found = read((published / "human_data" / f"{language}_word_ratings.csv").read_bytes())
    assert set(found.ratings) == set(cohort_ratings(cohort))
