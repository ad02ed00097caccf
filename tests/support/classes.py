from core.people import teaching
from core.people.teaching import answering

WORDS = ["curious", "tired", "friends", "school", "music", "funny", "stressed", "kind"]


def pupil(code, number):
    seat = answering.seat(code, f"token{number}")
    seat.join()
    return seat


def fill(code, pupils=6, language="en"):
    """Every task of a whole workshop, answered a little differently by each pupil."""
    for number in range(pupils):
        seat = pupil(code, number)
        form, words = seat.workshop.form, (WORDS * 2)[number % 8 :][:4]
        answers = {
            "words": {str(at): word for at, word in enumerate(words, 1)},
            "only": {"1": "homework", "2": words[0]},
            "prompts": dict.fromkeys(list(form["prompts"])[:2], f"read book {number} to a friend"),
            "ratings": {
                trait: str((at + number % 2) % 5 + 1) for at, trait in enumerate(form["ratings"])
            },
            "instructions": {"1": f"Show that we are all different, way {number}."},
            "closing": {"1": f"Yes, for reason {number}."},
        }
        for task, typed in answers.items():
            seat.answer(task, language, typed)
    return teaching.workshop_called(code)


def approve_all(workshop):
    ids = [answer.text_id for answer in teaching.answers(workshop)]
    teaching.review(workshop.join_code, dict.fromkeys(ids, teaching.Review(True)))
    return workshop
