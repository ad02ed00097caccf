"""No GPU is at hand: these are fakes, whose models are on the processor and fail as told."""

import subprocess
from dataclasses import replace
from types import SimpleNamespace

import pytest

from core import api
from core.base.context import in_this_process
from core.language_models import language_model_resource, memory
from tests.support.tiny_model import save_tiny_model

pytestmark = pytest.mark.slow

WORDS = ["a", "book", "the", "teenager", "child", "adult", "older", "an", "is"]
NO_KERNEL = RuntimeError("CUDA error: no kernel image is available\nFor debugging…")
# In Nepali, whose coder needs nothing from the hub.
CALLS = {
    "generate": lambda model: api.generate(
        "a book", n=2, max_new_tokens=3, model=model, language="ne"
    ),
    "next_words": lambda model: api.next_words("the teenager is", model=model),
    "ending": lambda model: api.ending("a book", prompt="the teenager is", model=model),
}


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return save_tiny_model(tmp_path_factory.mktemp("tiny"), WORDS)


@pytest.fixture
def card(home, fake_hub, loading, monkeypatch):
    card, load = SimpleNamespace(free=8e9, at_load=None, at_work=None, loads=[]), loading._load

    def fail(*_):
        if card.at_work:
            raise card.at_work

    def fake_load(folder, parameters, four_bit, place):
        card.loads.append(place)
        if place == "cuda" and card.at_load:
            raise card.at_load
        loaded = load(folder, parameters, four_bit, "cpu")
        if place == "cuda":
            loaded.model.register_forward_pre_hook(fail)
        return replace(loaded, device=place)

    monkeypatch.setattr("core.base.context._model_process", in_this_process)
    monkeypatch.setattr("core.files.hub.local_model", lambda _: None)
    monkeypatch.setattr(loading, "_kept", {})
    monkeypatch.setattr(loading, "_load", fake_load)
    monkeypatch.setattr(loading, "device", lambda: "cuda")
    monkeypatch.setattr("torch.cuda.device_count", lambda: 1)
    monkeypatch.setattr("torch.cuda.mem_get_info", lambda _: (card.free, 8e9))
    return card


def device_notes(result):
    return [note for note in result.notes if "on the processor" in note]


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    ("fault", "loads", "cause"),
    [
        ({"free": 5e8}, ["cpu"], "has 500 MB free"),
        ({"at_load": NO_KERNEL}, ["cuda", "cpu"], "no kernel image is available)"),
        ({"at_work": RuntimeError("CUDA out of memory.")}, ["cuda", "cpu"], "CUDA out of memory"),
        ({"at_work": NotImplementedError("not on MPS")}, ["cuda", "cpu"], "not on MPS"),
    ],
)
def test_the_processor_takes_over_with_a_note(card, tiny, call, fault, loads, cause):
    vars(card).update(fault)
    result = CALLS[call](tiny)
    (note,) = device_notes(result)
    assert result.rows and cause in note and card.loads == loads


def test_a_card_that_works_is_used_and_keeps_its_place_after_a_bad_prompt(card, tiny):
    with pytest.raises(api.InputError, match="too long"):
        api.generate("a " * 100, n=1, model=tiny, language="ne")
    assert device_notes(CALLS["generate"](tiny)) == [] and card.loads == ["cuda"]


def test_a_failed_card_is_not_tried_for_each_call_and_a_saved_run_keeps_its_note(card, tiny):
    card.at_work = NO_KERNEL
    run = CALLS["generate"](tiny).provenance["run"]
    assert device_notes(api.open_run(run)) == device_notes(CALLS["ending"](tiny)) != []
    assert card.loads == ["cuda", "cpu"]


def test_what_only_the_card_could_hold_is_refused_when_it_fails(card, tiny, loading, monkeypatch):
    card.at_load = NO_KERNEL
    monkeypatch.setattr(loading, "main_bytes", lambda: 5e8)
    with pytest.raises(api.TeenlensError, match="out of memory"):
        CALLS["ending"](tiny)


@pytest.mark.parametrize(
    ("main", "mebibytes", "has_cuda", "verdict"),
    [
        (4e9, "24564\n", True, "fits in the graphics card's 25.8 GB"),
        (4e9, "4096\n4096\n", True, "fits in the graphics card's 8.6 GB"),
        (64e9, "4096\n", True, "on the processor (the graphics card has only 4.3 GB)"),
        (4e9, "4096\n", True, "will not fit"),
        (4e9, "24564\n", False, "will not fit"),
        (4e9, subprocess.CalledProcessError(9, "nvidia-smi"), True, "will not fit"),
    ],
)
def test_a_cards_memory_is_checked_before_a_download(
    fake_hub, monkeypatch, main, mebibytes, has_cuda, verdict
):
    def nvidia_smi(*_, **__):
        if isinstance(mebibytes, Exception):
            raise mebibytes
        return mebibytes

    monkeypatch.setattr("core.files.hub.local_model", lambda _: None)
    monkeypatch.setattr(memory, "shutil", SimpleNamespace(which=str))
    monkeypatch.setattr(memory.subprocess, "check_output", nvidia_smi)
    monkeypatch.setattr(memory, "graphics_bytes", memory.graphics_bytes.__wrapped__)
    monkeypatch.setattr(memory, "_torch_has_cuda", lambda: has_cuda)
    monkeypatch.setattr(memory, "main_bytes", lambda: main)
    assert verdict in language_model_resource("gpt2-xl").notice()
    if verdict == "will not fit":
        with pytest.raises(api.InputError, match=verdict):
            api.generate(model="gpt2-xl")
    assert fake_hub.requests == []


@pytest.mark.parametrize(("missing", "cause"), [("torch", "server"), ("bitsandbytes", "4 bits")])
def test_a_library_that_this_system_lacks_is_named_before_a_download(
    fake_hub, monkeypatch, missing, cause
):
    find_spec = memory.find_spec
    monkeypatch.setattr(
        memory, "find_spec", lambda name: None if name == missing else find_spec(name)
    )
    with pytest.raises(api.UnavailableError, match=cause):
        api.generate(model="llama-2-7b")
    assert fake_hub.requests == []
