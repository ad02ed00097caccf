"""A class's workshop: its tasks, what pupils and the host can do, and its results."""

from .answering import Seat, pupil_ids, seat
from .class_results import (
    INSTRUCTION_THEMES,
    THIS_CLASS,
    Completions,
    class_completions,
    class_raters,
    class_texts,
    class_words,
    enough_raters,
)
from .hosting import (
    APPROVED,
    HIDDEN,
    WAITING,
    answers_by_pupil,
    blank_form,
    counted_apart,
    delete_workshop,
    open_workshop,
    progress_of,
    prompt_choices,
    texts_to_review,
    usual_prompts,
    workshop_called,
    workshops,
)
from .sheets import Sheet, enter_sheet, stored_sheet
from .store import (
    CLOSING,
    FORM_LANGUAGES,
    INSTRUCTIONS,
    ONLY,
    PROMPTS,
    RATINGS,
    WORDS,
    ClosedError,
    NotJoinedError,
    Review,
    Workshop,
    every,
    remove_pupils,
    remove_unseated,
    review,
    set_door,
    set_open,
    sheet_numbers,
)
from .tasks import LONGEST
