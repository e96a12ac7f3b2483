import os
import secrets
from random import Random

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import HealthCheck, Phase, settings

from tests.rig import VOSK_MODEL, tries
from tests.rig.sound_card import SoundCard
from tests.rig.typist import Typist

# A seed cannot be made simpler, and trying takes minutes.
settings.register_profile(
    "seeded", phases=[Phase.generate], derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


def pytest_runtest_teardown(item):
    """As a property, which reaches the summary from any of the processes that run tests."""
    item.user_properties += [("tries", str(each)) for each in tries.ALL if each.lines]
    tries.ALL.clear()


def pytest_terminal_summary(terminalreporter):
    for report in terminalreporter.stats.get("", ()):
        for name, counted in report.user_properties if report.when == "teardown" else ():
            if name == "tries":
                terminalreporter.write_line(f"{report.nodeid}: {counted}")


@pytest.fixture(scope="session", autouse=True)
def _private_machine(tmp_path_factory):
    """No test downloads a model, or touches the games, models or sound of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    (home / "no-sound.conf").write_text("pcm.default { type hw; card 99 }")
    for name in ("MAESTRO_PIPER_VOICE", "MAESTRO_APPLIANCE", "DISPLAY", "WAYLAND_DISPLAY", "NOTIFY_SOCKET"):
        os.environ.pop(name, None)
    os.environ.update(
        MAESTRO_OFFLINE="1",
        MAESTRO_MODELS=str(VOSK_MODEL.parent / "test-models"),
        MAESTRO_VOSK_MODEL=str(VOSK_MODEL),
        XDG_DATA_HOME=str(home),
        XDG_CACHE_HOME=str(home / "cache"),
        ALSA_CONFIG_PATH=str(home / "no-sound.conf"),
        GPIOZERO_PIN_FACTORY="mock",
        GPIOZERO_MOCK_PIN_CLASS="mockpwmpin",
    )


@pytest.fixture(autouse=True)
def _seeded_games(monkeypatch):
    """Lots, deals and the choice among a line's variants come out the same in every run."""
    monkeypatch.setattr(secrets, "randbits", Random(0).getrandbits)


@pytest.fixture
def sit(tmp_path):
    """Seats players at a real table, with a journal in `tmp_path`, to be played by typing."""
    seated = []

    def sit(players="Mickey Vera Otto Lola", game="macguffin", **options):
        while seated:
            seated.pop().stand_up()
        seated.append(Typist(tmp_path, game if players else None, players.split() if players else (), **options))
        return seated[-1]

    yield sit
    for typist in seated:
        typist.stand_up()


@pytest.fixture
def sound_card():
    with SoundCard() as card:
        yield card
