import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from audio import models
from audio.models import Download, ModelError


def zipped():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("model/am/final.mdl"), "weights" * 1000)
    return buffer.getvalue()


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        body = {"/whole": zipped(), "/cut": zipped()[:999], "/forged": zipped()[::-1]}.get(self.path)
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", len(zipped()))
        self.end_headers()
        self.wfile.write(body or b"")


@pytest.fixture
def offer(tmp_path, monkeypatch):
    monkeypatch.setenv("MAESTRO_MODELS", str(tmp_path))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.delenv("MAESTRO_OFFLINE")
    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield lambda *paths: Download(
            "model.zip",
            tuple(f"http://127.0.0.1:{server.server_port}/{path}" for path in paths),
            len(zipped()),
            hashlib.sha256(zipped()).hexdigest(),
        )
        server.shutdown()


def test_a_model_is_fetched_once_with_progress_from_the_first_mirror_that_has_it(offer, capsys):
    model = models.vosk_model(offer("missing", "whole"))
    assert (model / "am/final.mdl").read_text().startswith("weights")
    assert "100%" in capsys.readouterr().err
    assert models.vosk_model(offer("missing")) == model


@pytest.mark.parametrize(("path", "cause"), [("cut", "no connection"), ("forged", "wrong checksum"), ("x", "HTTP 404")])
def test_a_bad_download_leaves_nothing_behind(offer, tmp_path, path, cause):
    with pytest.raises(ModelError, match=f"{cause}.*To add it, save"):
        models.vosk_model(offer(path))
    assert list(tmp_path.iterdir()) == []


def test_a_zip_saved_by_hand_is_used(offer, tmp_path):
    (tmp_path / "model.zip").write_bytes(zipped())
    assert models.vosk_model(offer("missing")).is_dir()


def test_a_hub_model_is_looked_for_under_its_name_and_a_missing_file_says_where_it_goes(tmp_path, monkeypatch):
    monkeypatch.setenv("MAESTRO_MODELS", str(tmp_path))
    model = models.HubModel("maker/model", {"onnx/weights.onnx": (1, "")})
    url = "https://huggingface.co/maker/model/resolve/main/onnx/weights.onnx"
    with pytest.raises(ModelError, match=f"save {url} in {tmp_path}/maker/model/onnx/"):
        models.hub_folder(model)
    (tmp_path / "maker/model/onnx").mkdir(parents=True)
    (tmp_path / "maker/model/onnx/weights.onnx").touch()
    assert models.hub_folder(model) == tmp_path / "maker/model"
