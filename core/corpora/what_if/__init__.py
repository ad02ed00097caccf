"""What an embedding learns from a corpus, and what it would learn without some of it."""

from .calls import known_what_if, run_what_if, what_if
from .experiment import WHOLE, WITHOUT_OTHERS, WITHOUT_PROBLEMS
from .training import Origin, origin_of, train
