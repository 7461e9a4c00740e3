import os
import socket

import pytest

from companion.system.systemd import notify


@pytest.mark.parametrize("abstract", [False, True])
def test_messages_arrive_and_a_full_socket_does_not_block(abstract, tmp_path, monkeypatch):
    address = f"@companion-test-{os.getpid()}" if abstract else str(tmp_path / "notify")
    monkeypatch.setenv("NOTIFY_SOCKET", address)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("\0" + address[1:] if abstract else address)
        for _ in range(2000):
            notify("READY=1")
        assert systemd.recv(99) == b"READY=1"
    notify("STOPPING=1")  # to nobody
