"""A real nginx on loopback, with all its files in one folder."""

import socket
import subprocess
import time
from contextlib import contextmanager

from tests.support.tls import certificate

REFUSALS = (403, 404, 429)
CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log access.log;
    client_body_temp_path temp;
    proxy_temp_path temp;
    fastcgi_temp_path temp;
    uwsgi_temp_path temp;
    scgi_temp_path temp;
    server {{
        listen 127.0.0.1:{port} {ssl};
        ssl_certificate {cert};
        ssl_certificate_key {key};
        {refusals}
        {location}
    }}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Nginx:
    def __init__(self, folder, location, port, scheme="https"):
        self.folder, self.port, self.url = folder, port, f"{scheme}://lab.test:{port}"
        cert, key = certificate(folder)
        refusals = "\n".join(f"if (-f {folder}/refuse-{status}) {{ return {status}; }}" for status in REFUSALS)
        ssl = "ssl" if scheme == "https" else ""
        text = CONFIGURATION.format(port=port, ssl=ssl, cert=cert, key=key, refusals=refusals, location=location)
        (folder / "nginx.conf").write_text(text)

    def __enter__(self):
        self.process = subprocess.Popen(["nginx", "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"])
        # It writes this file once it is listening.
        while not (self.folder / "nginx.pid").exists():
            assert self.process.poll() is None, "nginx did not start"
            time.sleep(0.02)
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    @contextmanager
    def refusing(self, status):
        """It answers every request with a page of its own."""
        flag = self.folder / f"refuse-{status}"
        flag.touch()
        yield
        flag.unlink()

    @property
    def access_log(self):
        return (self.folder / "access.log").read_text()
