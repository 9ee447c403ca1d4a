"""Machines played by Linux network namespaces, wired only to each other. Making them needs root."""

import os
import shlex
import signal
import subprocess
import time
import uuid
from contextlib import contextmanager

from tests.support.chromium import find_or_install


def ip(*arguments):
    subprocess.run(["ip", *arguments], check=True)


class Host:
    def __enter__(self):
        self.name = f"lab-test-{uuid.uuid4().hex[:8]}"
        self.inside = ("ip", "netns", "exec", self.name)
        ip("netns", "add", self.name)
        ip("-n", self.name, "link", "set", "lo", "up")
        return self

    def __exit__(self, *_):
        ip("netns", "delete", self.name)

    def wire(self, adapter, address, other, other_address):
        ip("-n", self.name, "link", "add", adapter, "type", "veth", "peer", "name", adapter, "netns", other.name)
        for host, own in ((self, address), (other, other_address)):
            ip("-n", host.name, "address", "add", f"{own}/24", "dev", adapter)
            ip("-n", host.name, "link", "set", adapter, "up")

    def run(self, *command):
        return subprocess.run([*self.inside, *command], capture_output=True, text=True).stdout

    def status_of(self, url, host=None):
        """0 if nothing answers."""
        claim = ["--header", f"Host: {host}"] if host else []
        return int(self.run("curl", "--noproxy", "*", "-so", os.devnull, "-w", "%{http_code}", *claim, url))

    def launch(self, browser_type, folder):
        """Playwright talks to Chromium through a pipe, so it need not share its network."""
        script = folder / self.name
        script.write_text(f'#!/bin/sh\nexec {shlex.join([*self.inside, find_or_install()])} "$@"\n')
        script.chmod(0o700)
        return browser_type.launch(executable_path=script, args=["--no-proxy-server"])

    @contextmanager
    def publishing(self, address, port, target):
        """Relays a port as a container engine's own proxy does, so that every caller looks like this machine."""
        command = [*self.inside, "socat", f"TCP4-LISTEN:{port},bind={address},fork,reuseaddr", f"TCP4:{target}"]
        with subprocess.Popen(command, start_new_session=True) as relay:
            try:
                while not self.run("ss", "-Hltn", f"sport = :{port}"):
                    assert relay.poll() is None, "socat did not start"
                    time.sleep(0.02)
                yield
            finally:
                os.killpg(relay.pid, signal.SIGKILL)
