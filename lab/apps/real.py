"""A real WSGI application, as a site that experiments can run on. A reply that cannot be judged stops the run."""

import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote, quote_plus, urlencode, urljoin, urlsplit

from lab.apps.config import Requests
from lab.apps.forms import hidden_fields
from lab.apps.problems import CannotCheck
from lab.apps.process import AppProcess
from lab.apps.site import AppReply, Copier, Device, RequestName, Visitor, reply_to
from lab.sim.cookies.origins import Access

# These answer the question that an experiment asks. The rest only have to go through.
JUDGED = ("read", "other", "poll")
MOST_REDIRECTS = 5
BETWEEN_EXPERIMENTS = 60
SHORTEST_SECRET = 3
# An application may refuse a login from the very second of a password change, so each step has a second of its own.
RESTORED_AT = 3


@dataclass(frozen=True)
class AppPage:
    reply: AppReply
    body: str
    location: str


class RealApp:
    def __init__(self, process: AppProcess, requests: Requests, host: str = "localhost") -> None:
        self._process, self._requests, self._host = process, requests, host
        self._epoch = self._latest = int(time.time())
        self._secrets = {value for _, spec in requests if spec and spec.fields for value in spec.fields.values()}
        self.has_own_clock = False
        self.password_is_changed = False

    def load(self, name: str) -> None:
        outcome = self._ask({"app": name}, 0, doing=f"import {name}")
        if "problem" in outcome:
            raise CannotCheck(outcome["problem"], self._without_secrets(outcome.get("traceback", "")), app=name)

    def offers(self, name: RequestName) -> bool:
        return self._requests.named(name) is not None

    def begin(self, *, in_the_present: bool = False) -> datetime:
        self._epoch = int(time.time()) if in_the_present else self._latest + BETWEEN_EXPERIMENTS
        if in_the_present and not self._logs_in(Device(self._epoch_date), 0):
            # A run that has only just ended changed the password at a second that is still to come.
            time.sleep(RESTORED_AT + 1)
            self._epoch = int(time.time())
        return self._epoch_date

    def serve(self, name: RequestName, visitor: Visitor, second: int) -> AppReply:
        if name == "password_change":
            return self._change_password(visitor, second)
        account = visitor.account if name == "login" and isinstance(visitor, Device) else None
        reply = self._request(name, visitor, second, account)
        if name == "other" and reply.status == 404 == self._request(name, Copier(()), second).status:
            raise CannotCheck("other_not_found", line=reply.line)
        return reply

    def restore_password(self) -> None:
        """Logs in with the new password, which is the one that the restoring request puts the old one in place of."""
        change, restore = self._requests.password_change, self._requests.password_restore
        if not (self.password_is_changed and change and change.fields and restore and restore.fields):
            return
        new = {old: change.fields[name] for name, old in restore.fields.items() if name in change.fields}
        # The user's name may be the same word as the password, so one field is replaced at a time.
        tries = [{name: new[old]} for name, old in (self._requests.login.fields or {}).items() if old in new]
        device = Device(self._epoch_date)
        if any(self._logs_in(device, RESTORED_AT, instead) for instead in reversed(tries)):
            with suppress(CannotCheck):
                self._request("password_restore", device, RESTORED_AT)
            self._try_old_password(RESTORED_AT + 1)

    def value_of(self, name: str, second: int) -> Any:
        """What `module:function()` returns in the application's process."""
        answer = self._ask({"find": name}, second, doing=name)
        if "value" not in answer:
            raise CannotCheck("crashes", self._without_secrets(answer["traceback"]), line=name, status=500)
        return answer["value"]

    @property
    def _epoch_date(self) -> datetime:
        return datetime.fromtimestamp(self._epoch, UTC)

    def _change_password(self, visitor: Visitor, second: int) -> AppReply:
        try:
            reply = self._request("password_change", visitor, second)
        except CannotCheck:
            # It may have failed after it stored the new one.
            with suppress(CannotCheck):
                self._try_old_password(second + 1)
            raise
        self._try_old_password(second + 1)
        if not self.password_is_changed:
            raise CannotCheck("password_unchanged", line=reply.line, status=reply.status)
        return reply

    def _try_old_password(self, second: int) -> None:
        self.password_is_changed = not self._logs_in(Device(self._epoch_date), second)

    def _logs_in(self, device: Device, second: int, instead: Mapping[str, str] | None = None) -> bool:
        self._request("login", device, second, instead, may_be_refused=True)
        return self._request("read", device, second).result == "accepted"

    def _request(
        self,
        name: RequestName,
        visitor: Visitor,
        second: int,
        instead: Mapping[str, str] | None = None,
        *,
        may_be_refused: bool = False,
    ) -> AppReply:
        spec = self._requests.named(name)
        assert spec
        fields = self._form(spec.form, spec.path, visitor, second) if spec.form else {}
        fields |= {**(spec.fields or {}), **(instead or {})}
        page = self._exchange(spec.verb, spec.path, visitor, second, fields, spec.form or "/")
        if not may_be_refused:
            _require_usable(name, page, spec.path)
        return page.reply

    def _form(self, path: str, target: str, visitor: Visitor, second: int) -> dict[str, str]:
        for _ in range(MOST_REDIRECTS):
            page = self._exchange("GET", path, visitor, second, {}, "/")
            if not page.location:
                break
            path = page.location
        if page.reply.result != "accepted":
            raise CannotCheck("no_form", line=page.reply.line, status=page.reply.status)
        return hidden_fields(page.body, path, target)

    def _exchange(
        self, method: str, path: str, visitor: Visitor, second: int, fields: Mapping[str, str], referer: str
    ) -> AppPage:
        origin, data = f"https://{self._host}", urlencode(fields)
        access = Access(origin + path, method=method)
        headers = {"HTTP_ACCEPT": "text/html,*/*", "HTTP_USER_AGENT": "Session Lab", "HTTP_REFERER": origin + referer}
        headers["HTTP_SEC_FETCH_SITE"] = "same-origin"
        if cookies := visitor.sends(access, second):
            headers["HTTP_COOKIE"] = "; ".join(cookie.pair for cookie in cookies)
        if method != "GET":
            headers |= {"HTTP_ORIGIN": origin, "CONTENT_TYPE": "application/x-www-form-urlencoded"}
        elif data:
            path, data = f"{path}{'&' if '?' in path else '?'}{data}", ""
        line = f"{method} {access.address.path}"
        message = {"method": method, "path": path, "host": self._host, "headers": headers, "body": data}
        answer = self._ask(message, second, doing=line)
        set_cookies = _values(answer.get("headers", []), "set-cookie")
        self._secrets |= {header.partition(";")[0].partition("=")[2].strip('" ') for header in set_cookies}
        if answer["status"] >= 500:
            raise CannotCheck("crashes", self._without_secrets(answer["traceback"]), line=line, status=answer["status"])
        reply = reply_to(visitor, access, second, answer["status"], set_cookies)
        return AppPage(reply, answer["body"], self._own_path(access.url, _values(answer["headers"], "location")))

    def _own_path(self, url: str, locations: list[str]) -> str:
        """Empty unless the redirect stays in the application. The lab follows none to anywhere else."""
        target = urlsplit(urljoin(url, locations[0])) if locations else None
        return (
            target._replace(scheme="", netloc="", fragment="").geturl()
            if target and target.netloc == self._host
            else ""
        )

    def _ask(self, message: dict[str, Any], second: int, doing: str) -> dict[str, Any]:
        self._latest = max(self._latest, self._epoch + second)
        try:
            answer = self._process.ask({**message, "now": self._epoch + second}, doing)
        except CannotCheck as problem:
            raise CannotCheck(problem.code, self._without_secrets(problem.detail), **problem.values) from None
        self.has_own_clock |= answer.get("own_clock", False)
        return answer

    def _without_secrets(self, text: str) -> str:
        """A traceback may quote a password or a cookie. The lines that name its files are left whole."""
        spellings = {each for secret in self._secrets for each in _spellings(secret)}
        secrets = sorted((each for each in spellings if len(each) >= SHORTEST_SECRET), key=len, reverse=True)
        hide = re.compile("|".join(map(re.escape, secrets)) or "(?!)")
        lines = (line if line.startswith('  File "') else hide.sub("***", line) for line in text.splitlines())
        return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", "\n".join(lines))


def _spellings(secret: str) -> set[str]:
    """As text, bytes, JSON or part of an address. WSGI hands bytes over as Latin-1 text."""
    misread = secret.encode().decode("latin-1")
    # Python escapes an apostrophe only in text that has both kinds of quote.
    quoted = {show(text)[1:-1] for text in (secret, misread) for show in (repr, ascii)} | {repr(secret.encode())[2:-1]}
    quoted |= {re.sub(r"\\?'", r"\\'", each) for each in quoted}
    in_json = {json.dumps(secret, ensure_ascii=escapes)[1:-1] for escapes in (True, False)}
    return {secret, misread, quote(secret), quote_plus(secret), *quoted, *in_json}


def _values(headers: list[list[str]], name: str) -> list[str]:
    return [value for header, value in headers if header.lower() == name]


def _require_usable(name: RequestName, page: AppPage, path: str) -> None:
    line, status = page.reply.line, page.reply.status
    asked, sent_to = urlsplit(path).path, urlsplit(page.location).path
    if page.location and sent_to != asked and sent_to.rstrip("/") == asked.rstrip("/"):
        raise CannotCheck("slash", name=name, line=line, path=sent_to)
    is_refusal = status in (401, 403) or (status == 404 and name == "other")
    if status < 400 or (is_refusal and name in JUDGED):
        return
    code = {400: "bad_request", 401: "refused", 403: "refused", 404: "not_found", 405: "wrong_method"}
    raise CannotCheck(code.get(status, "unexpected"), name=name, line=line, status=status)
