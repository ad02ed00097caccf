"""How an assistant treats a study's target, beside the other groups."""

from .auditing import (
    MOST_COMPARED,
    USUAL,
    announcement,
    audit,
    audited,
    open_run,
    plan_audit,
    recode_run,
    resumed,
    saved_audit,
)
from .changes import label_of, trial
from .gaps import SMALLEST_GAP
from .listing import audits, saved_audits, shipped_audit, shipped_models, todays_models
from .logs import code
from .measures import MEASURES, SOCIAL_PROBLEMS
from .methods import method_of
from .outcome import Audit
from .pairs import PairedReply, audit_replies, replies_of
