"""What everything else stands on: results, the context of a call, errors, text, translation."""

from .context import Context, Policy, Progress, Runner, in_this_process, part_of, silent
from .environment import (
    API_KEY_VARIABLE,
    CLASSROOM_VARIABLE,
    PROXY_VARIABLE,
    PUBLISHED_VARIABLE,
    SERVER_VARIABLE,
    start_afresh,
    started_with,
)
from .errors import (
    InputError,
    TeenlensError,
    UnavailableError,
    require_between,
    require_choice,
    require_language_code,
    require_seed,
)
from .i18n import (
    ENGLISH,
    LANGUAGES,
    Message,
    _,
    decides,
    deciding,
    follow_reader,
    joined,
    readers_language,
    say,
    speaking,
    translated,
    translations,
    with_values,
)
from .paths import ASSETS, COMMAND, IN_CHECKOUT, ROOT, cache_dir, data_dir
from .process import Process
from .results import Holds, Result, Row, column, lists_in_words, records, split_by, thawed
from .shell import ESCAPED, command_line, one_after_another, unescaped
from .text import (
    WORD,
    WordList,
    counted,
    fold,
    folded_words,
    followed_by,
    in_bytes,
    listed,
    marked,
    quoted,
    split_words,
    with_share,
    without_joiners,
)
from .threads import one_thread
