"""Builds a guest's disk. The guest has no network, so whatever an installer would download is fetched here, by its own
scripts in a chroot. Every step is kept, and done again only when what it was made from has changed."""

import hashlib
import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
CACHE = Path(os.environ.get("MAESTRO_GUESTS") or ROOT / ".cache/guests")
FILES = Path(__file__).with_name("files")
RELEASED = "5118c3a"

# What Pi OS Lite has from the start, and a DHCP client for the phone. The rest is the installer's to bring.
_PACKAGES = """systemd systemd-sysv udev dbus dbus-user-session libpam-systemd kmod linux-image-amd64 initramfs-tools
sudo python3 alsa-utils ca-certificates network-manager wpasupplicant iw iproute2 procps udhcpc"""
_SMALL_INITRD = """mkdir -p "$1/etc/initramfs-tools/conf.d" && cd "$1/etc/initramfs-tools"
echo MODULES=list >conf.d/small && printf '%s\\n' virtio_pci virtio_blk ext4 crc32c >modules"""
_DOWNLOADS_DEPEND_ON = ("pyproject.toml", "constraints.txt", "scripts/setup", "audio/models.py")
_MODELS = "var/cache/maestro/models"
_TRUSTED = "/etc/ssl/certs/ca-certificates.crt"


def build(release: str) -> Path:
    """The folder with the guest's `disk.img`, and the `base` that it was made from."""
    folder = CACHE / release
    root, made_from = folder / "base", folder / "made-from"
    if not (root / "vmlinuz").exists():
        _bootstrap(release, root)
    wanted = hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in _DOWNLOADS_DEPEND_ON)).hexdigest()
    if not made_from.exists() or made_from.read_text() != wanted:
        _download(root)
        _furnish(root)
        (folder / "disk.img").unlink(missing_ok=True)
        subprocess.run(["mke2fs", "-q", "-t", "ext4", "-d", root, folder / "disk.img", "8G"], check=True)
        made_from.write_text(wanted)
    return folder


def working_tree() -> bytes:
    """As a tar file."""
    names = _git("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ":!tests", ":!bench")
    pack = ["tar", "--create", "--null", "--ignore-failed-read", "--files-from=-"]
    return subprocess.run(pack, input=names, cwd=ROOT, check=True, capture_output=True).stdout


def _git(*arguments: str) -> bytes:
    return subprocess.run(["git", *arguments], cwd=ROOT, check=True, capture_output=True).stdout


def _unpack(archive: bytes, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["tar", "--extract", "--directory", folder], input=archive, check=True)


def _bootstrap(release: str, root: Path) -> None:
    shutil.rmtree(root, ignore_errors=True)
    root.parent.mkdir(parents=True, exist_ok=True)
    options = ["--dpkgopt=force-unsafe-io", "--dpkgopt=force-confold", f"--essential-hook={_SMALL_INITRD}"]
    packages = ",".join(_PACKAGES.split())
    subprocess.run(["mmdebstrap", "--variant=apt", *options, f"--include={packages}", release, root], check=True)


def _download(root: Path) -> None:
    """Leaves the released version in /opt/released, and this one's packages where the installer keeps its downloads."""
    for name in ("resolv.conf", "hosts"):
        shutil.copyfile(f"/etc/{name}", root / "etc" / name)
    shutil.copyfile(_TRUSTED, root / "tmp/ca.crt")
    shutil.copytree(ROOT / ".cache/vosk-test-model", root / _MODELS / "vosk-model-small-en-us-0.15", dirs_exist_ok=True)
    if not (root / "opt/released").exists():
        _unpack(_git("archive", RELEASED), root / "opt/maestro")
        _inside(root, "/opt/maestro/scripts/setup --service && mv /opt/maestro /opt/released")
    _inside(root, "rm -rf /opt/maestro.new/*")  # which spares .venv
    _unpack(working_tree(), root / "opt/maestro.new")
    _inside(root, "/opt/maestro.new/scripts/setup --service && apt-get clean")
    _inside(root, f"MAESTRO_MODELS=/{_MODELS} /opt/maestro.new/.venv/bin/maestro doctor --fetch")


def _furnish(root: Path) -> None:
    """An owner, a name, a speakerphone, three radios, and the agent."""
    shutil.copy(FILES / "bench-agent.service", root / "etc/systemd/system")
    for name, text in {
        "hostname": "maestro\n",
        "hosts": "127.0.0.1 localhost\n127.0.1.1 maestro\n",
        "resolv.conf": "",
        "modprobe.d/bench.conf": "options snd_aloop id=Speakerphone index=3 pcm_substreams=1\n"
        "options mac80211_hwsim radios=3\n",
    }.items():
        (root / "etc" / name).write_text(text)
    (root / "tmp/ca.crt").unlink()
    _inside(root, "id pi 2>/dev/null || useradd --create-home --groups sudo,audio pi; systemctl enable bench-agent")
    _inside(root, "systemctl mask apt-daily.timer apt-daily-upgrade.timer e2scrub_reap.service fstrim.timer")


def _inside(root: Path, command: str) -> None:
    (wheels := CACHE / "pip").mkdir(exist_ok=True)
    mounts = 'mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && mount --bind "$1" "$0/mnt"'
    environment = {
        "PATH": "/usr/sbin:/usr/bin",
        "HOME": "/root",
        "PIP_CACHE_DIR": "/mnt",
        "PIP_DEFAULT_TIMEOUT": "180",
        **dict.fromkeys(("PIP_CERT", "REQUESTS_CA_BUNDLE", "SSL_CERT_FILE"), "/tmp/ca.crt"),
    }
    enter = ["unshare", "--mount", "sh", "-c", f'{mounts} && chroot "$0" sh -c "$2"', root, wheels, command]
    subprocess.run(enter, env=environment, check=True)
