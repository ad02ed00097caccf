"""What the paper's authors printed and released."""

from .figures import (
    EMBEDDINGS,
    INSTRUCTION_THEMES,
    LANGUAGE_MODELS,
    PARTICIPANT_SHARES,
    TEXT_SHARES,
)
from .released import CONTRASTS, NAME, TEXT_FILES, Released, authors_results, folder_of
