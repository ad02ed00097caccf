"""What is asked: a study's groups, prompts, traits and themes, read from a TOML file."""

from .file_format import parse, written
from .model import Instrument, Study
from .shelf import DEFAULT_STUDY, StudyChoice, load_study

__all__ = ["DEFAULT_STUDY", "Instrument", "Study", "StudyChoice", "load_study", "parse", "written"]
