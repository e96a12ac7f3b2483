"""Where the models live, and how a first run fetches them. A download has its name only once it is whole."""

import hashlib
import os
import tempfile
import zipfile
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import platformdirs

from plumbing.errors import MaestroError
from plumbing.files import written_whole

_ONLY_LOOKING = ContextVar("only_looking", default=False)
_INSTALLED = Path("/var/cache/maestro/models")


class ModelError(MaestroError):
    """The message says how to supply the model by hand."""


@dataclass(frozen=True)
class Download:
    """One file: its name in the models' folder, its mirrors, and what it must turn out to be."""

    name: str
    urls: tuple[str, ...]
    size: int
    sha256: str


VOSK = Download(
    "vosk-model-small-en-us-0.15.zip",
    (
        "https://alphacephei.com/vosk/models/vosk-model-small-en-us-0.15.zip",
        "https://huggingface.co/rhasspy/vosk-models/resolve/main/en/vosk-model-small-en-us-0.15.zip",
    ),
    41_205_931,
    "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
)

Voice = tuple[Download, Download]
"""A Piper model and its configuration."""


def piper_voice(name: str, model: tuple[int, str], config: tuple[int, str]) -> Voice:
    locale, speaker, quality = name.split("-")
    url = f"https://huggingface.co/rhasspy/piper-voices/resolve/main/{locale[:2]}/{locale}/{speaker}/{quality}/{name}"
    return Download(f"{name}.onnx", (f"{url}.onnx",), *model), Download(
        f"{name}.onnx.json", (f"{url}.onnx.json",), *config
    )


JOHN = piper_voice(
    "en_US-john-medium",
    (63_531_379, "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988"),
    (4965, "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a"),
)


@dataclass(frozen=True)
class HubModel:
    """A model on Hugging Face, by name, with the size and SHA-256 of each file that is used."""

    name: str
    files: Mapping[str, tuple[int, str]]

    @property
    def downloads(self) -> list[Download]:
        url = f"https://huggingface.co/{self.name}/resolve/main"
        return [Download(f"{self.name}/{file}", (f"{url}/{file}",), *check) for file, check in self.files.items()]


MOONSHINE = HubModel(
    "onnx-community/moonshine-base-ONNX",
    {
        "onnx/encoder_model_quantized.onnx": (
            20_513_063,
            "1dd9ab0a7f987113d30affcba5a068d11c8f90fa0223caa3e491ade431ad9751",
        ),
        "onnx/decoder_model_merged_quantized.onnx": (
            42_498_870,
            "cc9f3cd6698a369c6008b41aa60aa3fb3322e7f03c9bdf19d8e6b7200afca4f3",
        ),
        "tokenizer.json": (3_761_754, "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f"),
    },
)


@dataclass(frozen=True)
class Model:
    """One of the models that Maestro uses."""

    name: str
    purpose: str
    size: int
    fetch: Callable[[], Path]
    """Gives its path, after downloading whatever is missing. Raises ModelError."""


def all_models() -> list[Model]:
    """Everything that a machine needs before it leaves the network."""
    return [
        Model("Vosk", "hears the wake word and the listed phrases", VOSK.size, chosen_vosk_model),
        Model("Piper", "speaks", sum(file.size for file in JOHN), chosen_piper_model),
        Model(
            "Moonshine",
            "takes dictation, and hears other wordings",
            sum(file.size for file in MOONSHINE.downloads),
            partial(hub_folder, MOONSHINE),
        ),
    ]


def missing() -> list[Model]:
    """Those that would have to be downloaded."""
    absent, before = [], _ONLY_LOOKING.set(True)
    for model in all_models():
        try:
            model.fetch()
        except ModelError:
            absent.append(model)
    _ONLY_LOOKING.reset(before)
    return absent


def folder() -> Path:
    """Where Maestro is installed as a service, its owner's commands share the service's models."""
    if named := os.environ.get("MAESTRO_MODELS"):
        return Path(named).absolute()
    if _INSTALLED.is_dir() and "XDG_CACHE_HOME" not in os.environ:
        return _INSTALLED
    return platformdirs.user_cache_path("maestro") / "models"


def chosen_vosk_model() -> Path:
    return Path(os.environ.get("MAESTRO_VOSK_MODEL") or vosk_model())


def vosk_folder() -> Path:
    """Where the chosen model is, or would be once fetched."""
    return Path(os.environ.get("MAESTRO_VOSK_MODEL") or folder() / VOSK.name.removesuffix(".zip"))


def chosen_piper_model() -> Path:
    return Path(os.environ.get("MAESTRO_PIPER_VOICE") or piper_model())


def vosk_model(download: Download = VOSK) -> Path:
    """The model's folder, fetched and unpacked if need be."""
    model = folder() / download.name.removesuffix(".zip")
    if not model.is_dir():
        try:
            archive = fetch(download)
            with zipfile.ZipFile(archive) as zipped, tempfile.TemporaryDirectory(dir=folder()) as scratch:
                zipped.extractall(scratch)
                Path(scratch, model.name).rename(model)
            archive.unlink()
        except (OSError, zipfile.BadZipFile) as error:
            raise ModelError(f"Cannot unpack {download.name} into {folder()}: {error}.") from error
    return model


def piper_model(voice: Voice = JOHN) -> Path:
    fetch(voice[1])
    return fetch(voice[0])


def hub_folder(model: HubModel) -> Path:
    """The folder that holds the model's files as the hub lays them out, fetched if need be."""
    for download in model.downloads:
        fetch(download)
    return folder() / model.name


def fetch(download: Download) -> Path:
    path = folder() / download.name
    if path.exists():
        return path
    causes = []
    for url in () if os.environ.get("MAESTRO_OFFLINE") or _ONLY_LOOKING.get() else download.urls:
        try:
            _download(url, download, path)
        except OSError as error:  # requests' errors among them
            causes.append(error.strerror or (str(error) if type(error) is OSError else "no connection"))
        else:
            return path
    cause = causes[0] if causes else "MAESTRO_OFFLINE is set"
    raise ModelError(f"Could not download {path.name} ({cause}). To add it, save {download.urls[0]} in {path.parent}/.")


def _download(url: str, download: Download, path: Path) -> None:
    import requests
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    path.parent.mkdir(parents=True, exist_ok=True)
    digest = hashlib.sha256()
    with written_whole(path) as draft, requests.get(url, stream=True, timeout=(4, 60)) as response:
        if not response.ok:
            raise OSError(f"HTTP {response.status_code}")
        columns = (*Progress.get_default_columns(), DownloadColumn())
        with draft.open("wb") as file, Progress(*columns, console=Console(stderr=True)) as progress:
            task = progress.add_task(path.name, total=download.size)
            for chunk in response.iter_content(1 << 16):
                file.write(chunk)
                digest.update(chunk)
                progress.advance(task, len(chunk))
                if file.tell() > download.size:
                    break
        if digest.hexdigest() != download.sha256:
            raise OSError("wrong checksum")
