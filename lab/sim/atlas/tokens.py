"""Self-contained tokens: a node verifies a signed access token, and the store's records are the refresh tokens."""

from dataclasses import replace

from lab.sim.atlas.check import Condition, Reason, Verdict, token_conditions
from lab.sim.atlas.issuing import Issuing
from lab.sim.atlas.jwts import Claims, signed, verified
from lab.sim.atlas.records import Records
from lab.sim.atlas.scheme import TokenFrame
from lab.sim.atlas.store import Record, letters
from lab.sim.wire import COOKIE_NAME, REFRESH_NAME, Node, Request, SetCookies


class Tokens:
    def __init__(self, records: Records, issuing: Issuing) -> None:
        self.records, self.issuing = records, issuing
        self.policy, self.time, self.account = records.policy, records.time, records.account
        self._issued: dict[str, str] = {}
        self._denied_at: dict[str, int] = {}
        self._lookups = 0

    def probe(self, handle: str | None, node: Node) -> Verdict:
        if handle is None:
            return self._verdict("no_cookie", "cookie")
        claims = self._claims(handle)
        if claims is None:
            return self._verdict("bad_token", "signature")
        verdict = self._verdict("token_expired", "time") if self._has_expired(claims) else self._look_up(claims, node)
        return replace(verdict, record=self._record_of(claims))

    def check(self, request: Request, *, activity: bool) -> Verdict:
        """A node never touches the store, so nothing that it accepts is activity."""
        return self.records.enforce(self._verify(request.handle, request.node), activity=False)

    def check_record(self, request: Request) -> Verdict:
        verdict = self._verify(request.handle, "a")
        if verdict.accepted and verdict.record:
            verdict = self.records.judge(verdict.record)
        return self.records.enforce(verdict)

    def greet(self, request: Request) -> SetCookies:
        """A guest has no token."""
        return ()

    def log_in(self, request: Request, behaviour: str) -> SetCookies:
        """There is no guest record to keep or to replace, so the behaviour makes no difference."""
        return self.grant(self.records.begin(request, self.account.subject))

    def log_out(self, request: Request, scope: str) -> SetCookies:
        claims = self._claims(request.handle)
        if claims and (ending := self._in_scope(request, claims, scope)):
            self.records.revoke(ending, request.action)
            self._withdraw(claims)
        return self.issuing.deletion(COOKIE_NAME), self.issuing.deletion(REFRESH_NAME)

    def grant(self, handle: str) -> SetCookies:
        record = self.records.store.find(handle)
        assert record
        return *self.renew(record), self.issuing.cookie(REFRESH_NAME, handle)

    def renew(self, record: Record) -> SetCookies:
        suffix = letters(len(self._issued))
        claims = {
            "sub": record.subject,
            "sid": record.reference,
            "jti": f"jti-{suffix}",
            "iat": self.time.now,
            "exp": self.time.now + self.policy.token_lifetime,
            "ver": self.account.version,
        }
        self._issued[f"tok-{suffix}"] = signed(claims)
        return (self.issuing.cookie(COOKIE_NAME, f"tok-{suffix}"),)

    def snapshot(self) -> TokenFrame:
        current = {
            label: claims for label in self._issued if (claims := self._claims(label)) and not self._has_expired(claims)
        }
        working = tuple(label for label, claims in current.items() if self._look_up(claims, "a").accepted)
        return TokenFrame(dict(self._issued), working, self._kept(list(current.values())), self._lookups)

    def _kept(self, current: list[Claims]) -> tuple[str, ...]:
        match self.policy.revocation:
            case "none":
                return ()
            case "denylist":
                return tuple(claims["jti"] for claims in current if claims["jti"] in self._denied_at)
            case "version":
                return (f"ver {self.account.version}",)
            case "introspection":
                return tuple(claims["jti"] for claims in current)

    def _in_scope(self, request: Request, claims: Claims, scope: str) -> list[Record]:
        if scope == "none":
            return []
        # Ending every login is a privilege, so one of the two tokens must still work. Any token can end its own.
        refresh_token = dict(request.cookies).get(REFRESH_NAME)
        if scope == "all" and (self.probe(request.handle, "a").accepted or self.records.probe(refresh_token).accepted):
            return self.records.of_account()
        return self.records.of_family(self._record_of(claims))

    def _withdraw(self, claims: Claims) -> None:
        if self.policy.revocation == "denylist":
            self._denied_at.setdefault(claims["jti"], self.time.now)
        elif self.policy.revocation == "version":
            self.account.raise_version(self.time.now)

    def _verify(self, handle: str | None, node: Node) -> Verdict:
        verdict = self.probe(handle, node)
        if self.policy.revocation != "none" and verdict.stopped_at in (None, self.policy.revocation):
            self._lookups += 1
        return verdict

    def _look_up(self, claims: Claims, node: Node) -> Verdict:
        """A denylist and a version are copied to each node, so node b hears late. Introspection asks the issuer."""
        heard_until = self.time.now - (self.policy.cache_lag if node == "b" else 0)
        denied_at = self._denied_at.get(claims["jti"])
        match self.policy.revocation:
            case "denylist" if denied_at is not None and denied_at <= heard_until:
                return self._verdict("denylisted", "denylist")
            case "version" if claims["ver"] < self.account.version_at(heard_until):
                return self._verdict("stale_version", "version")
            case "introspection" if not self._is_active(claims):
                return self._verdict("inactive", "introspection")
        return self._verdict("ok")

    def _is_active(self, claims: Claims) -> bool:
        is_disabled = self.account.state.disabled and self.policy.checks_account
        family = [] if is_disabled else self.records.of_family(self._record_of(claims))
        return any(not self.policy.versioned or record.version == self.account.version for record in family)

    def _has_expired(self, claims: Claims) -> bool:
        return bool(self.time.now >= claims["exp"] + self.policy.leeway)

    def _claims(self, label: str | None) -> Claims | None:
        return verified(self._issued.get(label or "", ""))

    def _record_of(self, claims: Claims) -> Record:
        return self.records.store.records[claims["sid"]]

    def _verdict(self, reason: Reason, stopped_at: Condition | None = None) -> Verdict:
        return Verdict(reason, token_conditions(self.policy), stopped_at)
