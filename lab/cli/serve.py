"""`serve`: run the lab."""

import errno
import re
import socket
import ssl
from ipaddress import IPv4Network, ip_network
from pathlib import Path

import click

from lab.classroom.storage.opening import close_at_exit, faults_in_one_line
from lab.cli.instructor import sign_in_link
from lab.cli.options import data_option, warn_of_a_lost_database, warn_of_a_lost_secret
from lab.errors import Refusal
from lab.settings import Settings
from lab.web.context import Lab
from lab.web.factory import create_app
from lab.web.serving.network import ALL_INTERFACES, Network, is_loopback
from lab.web.serving.server import BACKLOG, raise_open_file_limit, run_server, stopping_gently

FILES_FOR_A_HALL = 2500


@click.command(context_settings={"auto_envvar_prefix": "SESSION_LAB", "show_default": True})
@click.option("--host", default="127.0.0.1", help="Where to listen. 0.0.0.0 lets students in.")
@click.option("--port", default=8000, type=click.IntRange(0, 65535))
@click.option(
    "--instructor-port",
    type=click.IntRange(0, 65535),
    help="For a container: a second port, for instructor pages. Publish it on 127.0.0.1 alone.",
)
@click.option("--public-url", metavar="URL", help="The address that students use, if it is not this machine's own.")
@click.option("--cert", type=click.Path(path_type=Path), help="A PEM certificate chain, to serve HTTPS.")
@click.option("--key", type=click.Path(path_type=Path), help="Its private key.")
@click.option("--trusted-proxy", metavar="ADDRESS", help="Believe X-Forwarded-For and -Proto from these addresses.")
@click.option("--lessons", type=click.Path(path_type=Path), metavar="DIR", help="Your own lessons, to offer as well.")
@data_option
def serve(
    host: str,
    port: int,
    instructor_port: int | None,
    public_url: str | None,
    cert: Path | None,
    key: Path | None,
    trusted_proxy: str | None,
    lessons: Path | None,
    data: Path | None,
) -> None:
    """Serve the lab. This is the default command."""
    public_url = _origin(public_url) if public_url else None
    if cert or key:
        _require_certificate(cert, key)
    proxies = _proxies(trusted_proxy) if trusted_proxy else None
    listeners = [_listen(host, port)]
    network = Network(host, listeners[0].getsockname()[1], "https" if cert else "http", public_url, click.echo)
    if instructor_port is not None:
        listeners.append(_listen(host, instructor_port, "--instructor-port"))
        network.instructor_port = listeners[1].getsockname()[1]
    elif not (is_loopback(listeners[0].getsockname()[0]) or host in ALL_INTERFACES):
        # The instructor's pages answer only on loopback.
        listeners.append(_listen("127.0.0.1", network.port))
    warn_of_a_lost_database(settings := Settings.from_environment(data, lessons))
    app = create_app(settings, network)
    lab: Lab = app.extensions["lab"]
    close_at_exit(lab.db)
    with stopping_gently():
        with faults_in_one_line(lab.settings):
            _greet(lab)
        run_server(app, listeners, proxies, ssl_certfile=cert, ssl_keyfile=key)


def _greet(lab: Lab) -> None:
    network = lab.network
    lab.settings.address_file.write_text(network.instructor_url, encoding="utf-8")
    link = sign_in_link(lab.db, network.instructor_url)
    warn_of_a_lost_secret(lab.settings, lab.db, lab.secret)
    click.echo(f"Session Lab is at {network.local_url}  (Ctrl-C stops it)")
    if urls := network.student_urls():
        click.echo(f"Students open {' or '.join(urls)}")
    elif is_loopback(network.host or ""):
        click.echo("Students cannot join yet. To let them in, start it with --host 0.0.0.0")
    else:
        click.echo("Students cannot join yet, because this machine is on no network. Join one, or start a hotspot.")
    click.echo(f"Instructor link (works once): {link}")
    click.echo(f"For another, run: {lab.settings.command('instructor', 'link')}")
    if network.instructor_port:
        click.echo(f"Port {network.instructor_port} counts as this machine. Publish it on 127.0.0.1 alone.")
        if not network.public_url:
            click.echo("In a container, give the address that students can reach with --public-url.")
    if (files := raise_open_file_limit()) < FILES_FOR_A_HALL:
        click.echo(f"Only {files} open files are allowed, enough for about {files // 3} students. Raise `ulimit -n`.")
    click.echo(f"Data folder: {lab.settings.data}")


def _origin(setting: str) -> str:
    """Spelt as a browser spells it, so that the two can be compared."""
    url = setting.strip().rstrip("/").lower()
    if not re.fullmatch(r"https?://[^/\s]+", url):
        raise Refusal("--public-url takes a scheme and a host with no path, such as https://lab.example.edu")
    return url.removesuffix(":443" if url.startswith("https:") else ":80")


def _require_certificate(cert: Path | None, key: Path | None) -> None:
    if not (cert and key):
        raise Refusal("HTTPS needs both --cert and --key.")
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(cert, key, password="")
    except OSError as error:
        raise Refusal(
            f"Cannot use {cert} with {key}. Give a PEM certificate and its key, with no passphrase."
        ) from error


def _proxies(setting: str) -> list[str]:
    try:
        networks = [ip_network(part.strip()) for part in setting.split(",")]
    except ValueError as error:
        raise Refusal("--trusted-proxy takes IP addresses or networks, such as 127.0.0.1 or 10.0.0.0/24") from error
    # A socket on :: sees an IPv4 peer as ::ffff:127.0.0.1.
    ipv4 = [each for each in networks if isinstance(each, IPv4Network)]
    return [*map(str, networks), *(f"::ffff:{each.network_address}/{96 + each.prefixlen}" for each in ipv4)]


def _listen(host: str, port: int, option: str = "--port") -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(f"Port {port} is in use. Stop the other program, or choose another with {option}.") from error
        raise Refusal(f"Cannot listen on {host}:{port} ({error.strerror}). Check --host and {option}.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
