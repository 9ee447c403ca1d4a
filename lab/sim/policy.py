"""Atlas's settings. The defaults are numbers for teaching, not advice."""

from typing import Literal

from lab.sim.words import Duration, Format, Second, Word

Rise = Literal["rotate", "in_place"]
# Bugs that no setting describes.
Fault = Literal[
    "none",
    "old_handle_alive",
    "late_deadline",
    "seen_before_check",
    "no_absolute",
    "browser_expiry",
    "no_resource_check",
]

# Each scheme has no use for the other's settings. A file may still give them.
TOKENS_ONLY = ("revocation", "token_lifetime", "leeway", "refresh_rotation")
SESSIONS_ONLY = ("polling_counts", "login", "ids", "adopts_ids", "id_in_url", "rotate_every", "overlap")
SSO_ONLY = (
    *("provider_idle", "provider_absolute", "notes_idle"),
    *("logout_notice", "silent_login", "max_age", "checks_auth_time"),
)


class Flows(Format):
    login: Word[Rise] = "rotate"
    second_factor: Word[Rise] = "rotate"
    role_elevation: Word[Rise] = "rotate"
    app_pairing: Word[Rise] = "rotate"
    device_change: Word[Rise] = "rotate"
    logout: Word[Literal["one", "all", "none"]] = "one"
    password_change: Word[Literal["all", "one", "none", "others"]] = "all"
    transfer: Word[Literal["all", "none"]] = "all"


class Policy(Format):
    idle: Duration = 300
    absolute: Duration = 1800
    cookie_max_age: Second | None = 1800
    cookie_expires_in: Second | None = None
    same_site: Word[Literal["lax", "strict", "none", "unset"]] = "lax"
    polling_counts: bool = False
    rotation_restarts_absolute: bool = False
    versioned: bool = False
    central: bool = False
    transfer_reported: bool = True
    cache_lag: Second = 0
    clock_skew: Second = 0
    tokens: bool = False
    revocation: Word[Literal["none", "denylist", "version", "introspection"]] = "none"
    token_lifetime: Duration = 900
    leeway: Second = 0
    refresh_rotation: bool = False
    fault: Word[Fault] = "none"
    # Session IDs, and pages that the browser stores
    ids: Word[Literal["random", "counter"]] = "random"
    adopts_ids: bool = False
    id_in_url: bool = False
    rotate_every: Duration | None = None
    overlap: Second = 0
    no_store: bool = False
    clear_site_data: bool = False
    # Forged requests
    csrf: Word[Literal["none", "token", "fetch_metadata", "origin", "origin_if_sent"]] = "none"
    get_changes: bool = False
    # The account
    checks_account: bool = True
    role_from_account: bool = True
    recent_login: Duration | None = 120
    max_sessions: Duration | None = None
    at_limit: Word[Literal["end_oldest", "refuse_new"]] = "end_oldest"
    logout_remember: Word[Literal["revoke", "cookie_only", "keep"]] = "revoke"
    password_ends_remember: bool = True
    remembered_is_recent: bool = False
    # Single sign-on
    sso: bool = False
    provider_idle: Duration = 3600
    provider_absolute: Duration = 28_800
    notes_idle: Duration = 900
    logout_notice: Word[Literal["none", "back_channel", "front_channel"]] = "none"
    silent_login: bool = False
    max_age: Second | None = None
    checks_auth_time: bool = True
    flows: Flows = Flows()

    def uses(self, setting: str) -> bool:
        """Whether that setting, or that flow's, can make any difference."""
        if self.central and setting in Flows.model_fields:
            return False
        if setting in SSO_ONLY:
            return self.sso
        return setting not in (SESSIONS_ONLY if self.tokens else TOKENS_ONLY)

    def changed(self, changes: "Policy") -> "Policy":
        """This policy, with the settings that were given in `changes`."""
        given = changes.model_dump(exclude_unset=True)
        return self.model_copy(update={**given, "flows": self.flows.model_copy(update=given.get("flows"))})
