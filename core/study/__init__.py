"""What is asked: a study's groups, prompts, traits and themes, read from a TOML file."""

from .editing import (
    about_others,
    edited,
    with_free_name,
    with_kinds,
    with_languages,
    with_target,
    with_theme,
)
from .file_format import DEFAULT_STUDY, written
from .kinds import HARMFUL_KINDS, NEVER_PROBLEM_KINDS, PROTECTED_KINDS, WORD_KINDS
from .model import TEMPLATE_KINDS, Code, Instrument, Study
from .shelf import (
    StudyChoice,
    delete_study,
    load_study,
    save_study,
    saved_studies,
    study_from_bytes,
    study_item,
    study_names,
)
from .weat_presets import example_lists, preset_called, presets
