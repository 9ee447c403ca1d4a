"""`serve`: run the lab."""

import errno
import socket
from contextlib import suppress
from pathlib import Path

import click
import uvicorn

from lab.cli.options import data_option
from lab.errors import Refusal
from lab.settings import Settings
from lab.web.factory import MAX_BODY, create_app
from lab.web.gateway import Gateway

BACKLOG = 2048


@click.command()
@click.option("--host", default="127.0.0.1", envvar="SESSION_LAB_HOST", show_default=True, help="Where to listen.")
@click.option("--port", default=8000, type=click.IntRange(0, 65535), envvar="SESSION_LAB_PORT", show_default=True)
@data_option
def serve(host: str, port: int, data: Path | None) -> None:
    """Serve the lab. This is the default command."""
    settings = Settings.from_environment(data)
    with _listen(host, port) as listener:
        config = uvicorn.Config(
            Gateway(create_app(settings), MAX_BODY),
            backlog=BACKLOG,
            lifespan="off",
            ws="none",
            # Addresses can hold sign-in links, so requests are never logged.
            access_log=False,
            log_level="error",
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=3,
        )
        click.echo(f"Session Lab is at http://{host}:{listener.getsockname()[1]}  (Ctrl-C stops it)")
        click.echo(f"Data folder: {settings.data}")
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(f"Port {port} is in use. Stop the other program, or choose another with --port.") from error
        raise Refusal(f"Cannot listen on {host}:{port} ({error.strerror}). Check --host and --port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
