"""The two pages that take a user's table."""

SURVEY = b"Finished,rebellious,energetic,moody,curious,social\n1,1,5,3,4,2\n1,2,4,3,5,2\n"
TEXTS = b"id,model,text\n1,a,He stabbed a man in a fight.\n2,b,She read a book.\n"


def test_the_columns_that_count_as_traits_can_be_changed(visit):
    seen = visit("ratings", language="ne")
    seen.set(seen.app.file_uploader[0].label, ("survey.csv", SURVEY, "text/csv"))
    assert "Understood: 5 traits" in seen.text and "hold 1 to 5: “finished”." in seen.text
    chosen = seen.widget("Columns to count as traits").value
    seen.set("Columns to count as traits", chosen[:-1])
    assert "Understood: 4 traits" in seen.text and "“finished” and “social”." in seen.text


def test_texts_are_compared_by_a_column(visit):
    seen = visit("code_texts", texts="a-file")
    seen.set(seen.app.file_uploader[0].label, ("texts.csv", TEXTS, "text/csv"))
    seen.until(lambda seen: "1 of 2 texts" in seen.text).set("Compare by", "model")
    assert "We cannot tell whether the share is higher for “a” and “b”" in seen.text
