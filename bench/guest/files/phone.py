"""In the guest, on the phone's radio: asks by mDNS where maestro.local is, and prints the page that is served there."""

import http.client
import socket
import struct

with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as mdns:
    mdns.settimeout(10)
    question = struct.pack("!6H", 1, 0, 1, 0, 0, 0) + b"\7maestro\5local\0" + struct.pack("!2H", 1, 1)
    mdns.sendto(question, ("224.0.0.251", 5353))
    address = socket.inet_ntoa(mdns.recv(512)[-4:])
page = http.client.HTTPConnection(address, 8420, timeout=30)
page.request("GET", "/", headers={"Host": "maestro.local:8420"})
answer = page.getresponse()
print(address, answer.status, answer.read().decode())
