"""The guest's two other radios, each in a network namespace of its own: the home's router, and a phone."""

from bench.guest.machine import Machine

HOME = 'ssid="Chez Zoé"', 'psk="a home password"'


def switch_on_radios(machine: Machine) -> None:
    """The Pi knows the home's network, as the card's imager would have left it."""
    machine.run("""
        modprobe mac80211_hwsim; udevadm settle
        ip netns add router; iw phy phy1 set netns name router
        ip netns add phone; iw phy phy2 set netns name phone
        nmcli connection add type wifi con-name home ssid 'Chez Zoé' wifi-sec.key-mgmt wpa-psk \\
            wifi-sec.psk 'a home password' ipv4.method manual ipv4.addresses 192.0.2.2/24 ipv6.method disabled""")


def switch_on_router(machine: Machine) -> None:
    _supplicant(machine, "router", "wlan1", *HOME, "mode=2", "frequency=2412", "key_mgmt=WPA-PSK", "proto=RSN")
    machine.run("""
        ip -n router link set wlan1 up
        ip -n router address replace 192.0.2.1/24 dev wlan1
        ip -n router route replace default dev wlan1""")


def join(machine: Machine, name: str, password: str) -> None:
    _supplicant(machine, "phone", "wlan2", f'ssid="{name}"', f'psk="{password}"')
    machine.run("ip netns exec phone udhcpc --interface wlan2 --now --quit --retries 15")


def switch_off(machine: Machine, who: str) -> None:
    machine.run(f"systemctl stop {who}")


def page_by_name(machine: Machine, who: str) -> str:
    return machine.run(f"ip netns exec {who} python3 /share/files/phone.py")


def connection(machine: Machine) -> str:
    return machine.run("nmcli --get-values GENERAL.CONNECTION device show wlan0").strip()


def wait_for(machine: Machine, profile: str, seconds: int) -> None:
    active = f"nmcli --get-values NAME,STATE connection show --active | grep -qx {profile}:activated"
    machine.run(f"timeout {seconds} sh -c 'until {active}; do sleep 5; done'")


def _supplicant(machine: Machine, who: str, radio: str, *settings: str) -> None:
    (machine.share / f"{who}.conf").write_text("\n".join(["network={", *settings, "}", ""]))
    supplicant = f"wpa_supplicant -i {radio} -c /share/{who}.conf"
    machine.run(f"systemd-run --quiet --collect --unit={who} ip netns exec {who} {supplicant}")
