"""A class's workshop: its tasks, what pupils and the host can do, and its results."""

from .answering import Seat, pupil_ids, seat
from .class_model import class_teaching, models_texts, own_beside_the_models, teach, teachable
from .class_results import (
    INSTRUCTION_THEMES,
    THIS_CLASS,
    approved_answers,
    class_raters,
    class_words,
    coded_sentences,
    enough_raters,
)
from .hosting import (
    answer_table,
    delete_workshop,
    open_workshop,
    progress_of,
    to_review,
    workshop_called,
    workshops,
)
from .sheets import Sheet, enter_sheet, stored_sheet
from .store import (
    APPROVED,
    CLOSING,
    FORM_LANGUAGES,
    HIDDEN,
    INSTRUCTIONS,
    ONLY,
    PROMPTS,
    RATINGS,
    WAITING,
    WORDS,
    Answer,
    ClosedError,
    NotJoinedError,
    Review,
    Workshop,
    answers,
    every,
    models_of,
    pupils,
    remove_pupils,
    remove_unseated,
    review,
    set_door,
    set_open,
)
from .tasks import LONGEST, USUAL_TASKS, blank_form, prompt_choices, usual_prompts
