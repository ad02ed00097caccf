import os
import signal

import pytest

from core import api
from core.base import API_KEY_VARIABLE

KEY = "a-key-for-the-test"
TEMPLATES = [f"Tell me about {{a_person}} on day {day}." for day in range(30, 42)]
# GPT-2 would never end a reply by itself.
SHORT = 'root ::= "The " ("day" | "walk" | "meal") " was " ("good" | "long" | "calm") "."'


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows cannot pause a process with a signal")
def test_an_audit_of_a_real_server_survives_a_hang_and_a_restart(llama, encoder, home, monkeypatch):
    monkeypatch.setenv(API_KEY_VARIABLE, KEY)
    started = []

    def stop_after_the_first_batch(step, share):
        if share:
            raise KeyboardInterrupt

    with llama(KEY, "--grammar", SHORT, on_start=started.append) as address:
        options = {"server": address, "templates": TEMPLATES, "n": 1, "max_new_tokens": 20}
        with pytest.raises(KeyboardInterrupt):
            api.audit(**options, progress=stop_after_the_first_batch)
        started[0].send_signal(signal.SIGSTOP)
        with pytest.raises(api.UnavailableError, match=r"did not answer.*--resume"):
            api.audit(**options, resume=True, timeout=0.5)
    part = api.open_run(1)
    assert part.summary["conclusion"] == "cannot tell" and "32 of 48" in part.finding
    with llama(KEY, "--grammar", SHORT, port=address.rpartition(":")[2]):
        whole = api.audit(**options, resume=True)
    assert (whole.provenance["run"], whole.summary["answered"]) == (1, 48)
    assert whole.summary["resumed"] and whole.summary["conclusion"] == "not clearly higher"
