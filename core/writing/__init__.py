"""What a language model writes and expects, and its saved runs."""

from .continuations import finished, generate, result_of, results_so_far, unstored
from .correcting import correct, forget_corrections, withhold
from .examples import example_of
from .expectations import (
    Question,
    ending,
    ending_result,
    next_words,
    question,
    scored_endings,
    scored_words,
)
from .lessons import EXAMPLES, MOST_CHARACTERS, SAMPLING, Lesson, example_sentences, lesson_of
from .own_texts import code
from .reply_reading import BRUSHES_OFF, ERROR, HELPLINE, NO, REFUSES, YES
from .run_plans import (
    AUDIT,
    CONTINUATIONS,
    SERVER_TIMEOUT,
    AuditDesign,
    Plan,
    Prompt,
    Source,
    can_compare,
    language_of,
    plan,
    plan_replies,
    with_baseline,
)
from .run_store import Run, Runs
from .saved_runs import (
    delete_run,
    open_run,
    plan_of,
    recode_run,
    recoded,
    runs,
    runs_of,
    stored_result,
)
from .teaching import forget_taught, require_new_name, teaching_so_far, warm_up_teaching
from .teaching_results import ARMS, BEFORE, TAUGHT, Teaching, shipped_teaching
from .writers import judge_of, with_judge, writer_for
