import errno
import json
import shutil
import tempfile
from pathlib import Path

import pytest
from huggingface_hub import hf_hub_download, scan_cache_dir

from core import api
from core.base import silent
from core.base.paths import cache_dir, data_dir
from core.files import downloads, hub
from core.files.storage import require_space
from core.inventory import resource_called
from tests.support.fake_hub import FakeHub

REPO = "distilbert/distilgpt2"
WANTED = {
    "config.json": b"{}",
    "tokenizer.json": b"{}",
    "model.safetensors": bytes(range(250)) * 4_000,
}
WEIGHTS = f"/{REPO}/resolve/main/model.safetensors"
OTHERS = ["pytorch_model.bin", "tf_model.h5", "onnx/config.json", "modeling.py", r"..\token.json"]


@pytest.fixture
def hosted(fake_hub, tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    listing = {"id": REPO, "siblings": [{"rfilename": name} for name in [*WANTED, *OTHERS]]}
    fake_hub.files[f"/api/models/{REPO}"] = json.dumps(listing).encode()
    fake_hub.files |= {f"/{REPO}/resolve/main/{name}": body for name, body in WANTED.items()}
    return fake_hub


def test_a_model_is_fetched_once_with_one_copy_of_its_weights_and_can_be_removed(hosted):
    steps = []
    assert api.fetch("distilgpt2", progress=lambda *step: steps.append(step)).rows[0]["ready"]
    assert {path.name for path in hub.local_model(REPO).iterdir()} == set(WANTED)
    shares = [share for _, share in steps]
    assert shares == sorted(shares) and shares[0] < 0.2 and shares[-1] == 1
    assert steps[-2][0] == f"Downloading {REPO}/model.safetensors: 1 MB of 1 MB"
    hosted.requests.clear()
    api.fetch("distilgpt2")
    assert hosted.requests == []
    api.remove("distilgpt2")
    assert hub.local_model(REPO) is None


def test_an_encoders_layers_are_added_to_what_was_fetched_without_them(hosted):
    hub.fetch_model(REPO, silent)
    layers = {
        "modules.json": b"[]",
        "1_Pooling/config.json": b"{}",
        "2_Dense/config.json": b"{}",
        "2_Dense/model.safetensors": b"dense",
    }
    names = [*WANTED, *OTHERS, *layers, "2_Dense/pytorch_model.bin", "../3_Dense/config.json"]
    listing = {"id": REPO, "siblings": [{"rfilename": name} for name in names]}
    hosted.files[f"/api/models/{REPO}"] = json.dumps(listing).encode()
    hosted.files |= {f"/{REPO}/resolve/main/{name}": body for name, body in layers.items()}
    folder = hub.fetch_model(REPO, silent, as_encoder=True)
    files = (path for path in folder.rglob("*") if path.is_file())
    assert {p.relative_to(folder).as_posix(): p.read_bytes() for p in files} == WANTED | layers
    hosted.requests.clear()
    hub.fetch_model(REPO, silent, as_encoder=True)
    assert hosted.requests == []


def test_a_model_without_its_weights_is_not_ready(hosted):
    del hosted.files[f"/{REPO}/resolve/main/model.safetensors"]
    with pytest.raises(api.UnavailableError, match="cannot be downloaded"):
        api.fetch("distilgpt2")
    assert hub.local_model(REPO) is None


def test_the_hubs_own_library_finds_what_was_fetched(hosted, tmp_path):
    api.fetch("distilgpt2")
    for name, content in WANTED.items():
        assert Path(hf_hub_download(REPO, name, local_files_only=True)).read_bytes() == content
    cache = scan_cache_dir(tmp_path)
    assert (cache.warnings, cache.size_on_disk) == ([], sum(map(len, set(WANTED.values()))))


def test_what_the_hubs_own_library_fetched_is_not_fetched_again(hosted):
    hf_hub_download(REPO, "model.safetensors", endpoint=hosted.address)
    hosted.requests.clear()
    assert api.fetch("distilgpt2").rows[0]["ready"]
    assert hosted.downloads.count(WEIGHTS) == 1


@pytest.fixture
def broken_off(hosted):
    hosted.drop_after = [None, 300_000, 100_000, 0, 0, 0]
    with pytest.raises(api.UnavailableError, match=r"broke off.*are kept"):
        api.fetch("distilgpt2")
    assert not resource_called("distilgpt2").ready
    assert resource_called("distilgpt2").bytes_so_far >= 400_000
    return hosted


def test_a_model_goes_on_from_where_it_broke_off(broken_off):
    api.fetch("distilgpt2")
    ranges = [headers["Range"] for headers in broken_off.request_headers if "Range" in headers]
    assert ranges == ["bytes=300000-", *["bytes=400000-"] * 4]
    assert (hub.local_model(REPO) / "model.safetensors").read_bytes() == WANTED["model.safetensors"]


def test_an_unfinished_model_can_be_removed(broken_off, tmp_path):
    api.remove("distilgpt2")
    assert not list(tmp_path.glob("models--*"))


def test_a_sign_in_page_does_not_replace_half_of_a_model(broken_off):
    broken_off.files[WEIGHTS] = [WANTED["model.safetensors"], b"\n<!DOCTYPE html>"]
    broken_off.obeys_range = False
    with pytest.raises(api.UnavailableError, match="sign in"):
        api.fetch("distilgpt2")
    assert resource_called("distilgpt2").bytes_so_far >= 400_000


def test_the_weights_must_match_the_hubs_checksum(hosted):
    right = hosted.files[WEIGHTS]
    hosted.files[WEIGHTS] = [right, right[::-1], right]
    with pytest.raises(api.UnavailableError, match=r"model\.safetensors .* SHA-256 "):
        api.fetch("distilgpt2")
    assert hub.local_model(REPO) is None
    assert api.fetch("distilgpt2").rows[0]["ready"]


def test_the_token_does_not_follow_a_redirect_to_the_hubs_storage(hosted, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_made_up")
    with FakeHub() as storage:
        storage.files["/blob"] = hosted.files[WEIGHTS]
        hosted.files[WEIGHTS] = [right := hosted.files[WEIGHTS], f"{storage.address}/blob", right]
        api.fetch("distilgpt2")
    assert {headers["Authorization"] for headers in hosted.request_headers} == {"Bearer hf_made_up"}
    assert [headers["Authorization"] for headers in storage.request_headers] == [None]


@pytest.mark.parametrize("name", ["distilgpt2", "glove-cc-top", "glove-6b", "nrc-vad", "published"])
def test_offline_nothing_is_asked_for(hosted, home, monkeypatch, name):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(api.UnavailableError, match="HF_HUB_OFFLINE is set"):
        api.fetch(name)
    assert hosted.requests == []


def test_what_is_kept_in_memory_has_a_limit(hosted, monkeypatch):
    monkeypatch.setattr(downloads, "MOST_IN_MEMORY", 50)
    with pytest.raises(api.UnavailableError, match="something else came"):
        downloads.in_memory(hub.remote(REPO, "main", "model.safetensors"))


def test_a_sign_in_page_in_place_of_the_hub_is_named(hosted):
    hosted.files[f"/api/models/{REPO}"] = b"<html>"
    with pytest.raises(api.UnavailableError, match="sign in"):
        api.fetch("distilgpt2")


def test_a_full_disk_names_the_variable_that_moves_that_place(hosted, tmp_path, home, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=999)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(api.TeenlensError, match="set HF_HUB_CACHE to"):
        api.fetch("distilgpt2")
    places = {cache_dir(): "TEENLENS_HOME", data_dir(): "TEENLENS_HOME"}
    for place, variable in (places | {Path(tempfile.gettempdir()): "TMPDIR"}).items():
        with pytest.raises(api.TeenlensError, match=f"set {variable} to"):
            require_space(place / "inside", 1_000, "It")


def test_a_disk_that_fills_up_on_the_way_is_a_message(hosted, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_text", full)
    with pytest.raises(api.UnavailableError, match=r"No space left.*set HF_HUB_CACHE to"):
        api.fetch("distilgpt2")


def test_the_progress_of_prepare_goes_forward_though_a_download_starts_over(
    hosted, home, tmp_path, monkeypatch
):
    monkeypatch.setattr("core.story.preparation.chat_models", lambda: ["distilgpt2"])
    hosted.obeys_range, hosted.drop_after = False, [None, 600_000]
    (study := tmp_path / "s.toml").write_text('name="s"\ntarget="a"\n[fr.groups]\na=["x"]\nb=["y"]')
    shares = []
    with pytest.raises(api.UnavailableError, match="words and maps"):
        api.prepare(study=study, progress=lambda _, share: shares.append(share))
    assert hosted.downloads.count(WEIGHTS) == 2
    assert shares == sorted(shares) and len(set(shares)) > 5
