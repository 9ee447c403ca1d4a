"""Explanations for the further stories. Each function picks sentences of `practice.why`."""

from lab.exercises.practice.case import Case
from lab.exercises.practice.sentences import Explanation, Sentences


def _cookie(case: Case) -> str:
    step, same_site = case.last.step, case.last.policy.same_site
    if not step.cross_site:
        return "forgery.own_page" if step.injected else "forgery.same_site"
    if same_site == "lax":
        return "forgery.lax_link" if step.method == "GET" else "forgery.lax_form"
    return f"forgery.{same_site}"


def _forgery(case: Case) -> Sentences:
    if case.outcome == "cookie_withheld":
        return [_cookie(case), "forgery.nobody"]
    if case.last.policy.csrf == "none":
        return [_cookie(case), "forgery.unguarded"]
    return [_cookie(case), "forgery.token_read" if case.last.step.injected else "forgery.token_unread"]


def _account(case: Case) -> Sentences:
    change, policy = case.frames[-2].step.do, case.last.policy
    if change == "demote":
        return ["account.role_read" if policy.role_from_account else "account.role_copied"]
    if change == "disable_account":
        return ["account.disabled_seen" if policy.checks_account else "account.disabled_unseen"]
    return ["account.all_ended"]


def _remember(case: Case) -> Sentences:
    policy = case.last.policy
    if case.latest("logout"):
        cause = f"remember.logout_{policy.logout_remember}"
    else:
        cause = "remember.password_revoked" if policy.password_ends_remember else "remember.password_kept"
    if case.outcome == "resumed":
        return [cause, "remember.copy_works" if case.is_copy else "remember.jar_works"]
    return [cause, "remember.nothing_sent" if case.outcome == "remember_gone" else "remember.finds_ended"]


def _recent(case: Case) -> Sentences:
    if case.record.login.typed_at is None:
        return ["recent.never_typed"]
    window = "recent.remembered" if case.latest("resume") else "recent.window"
    return [window, "in_time" if case.outcome == "address_changed" else "too_late"]


def _sign_in(case: Case) -> Sentences:
    if case.latest("provider_logout"):
        return ["sign_in.ended"]
    local = ["sign_in.local_logout"] if case.latest("logout") else []
    return [*local, "sign_in.provider_idle", "in_time" if case.outcome == "straight_in" else "too_late"]


def _notice(case: Case) -> Sentences:
    if case.outcome == "app_revoked":
        return ["notice.arrived"]
    unheard = "notice.lost" if case.frames[-2].step.notice_lost else "notice.not_sent"
    return [unheard, "idle", "in_time" if case.outcome == "app_accepts" else "too_late"]


def _not_borrowed(case: Case) -> Sentences:
    return ["forgery.needs_cookie" if case.outcome == "cookie_withheld" else "forgery.needs_token"]


def _cookie_went(case: Case) -> Sentences:
    return ["forgery.cookie_went" if case.last.step.cross_site else "forgery.not_cross_site"]


def _token_was_no_matter(case: Case) -> Sentences:
    return ["forgery.no_token_asked" if case.last.policy.csrf == "none" else "forgery.token_no_help"]


def _book_stays_shut(case: Case) -> Sentences:
    return ["account.two_decisions" if case.outcome == "role_refused" else "account.check_first"]


def _role_was_no_matter(case: Case) -> Sentences:
    if case.outcome == "session_refused":
        return ["account.role_never_asked"]
    return ["account.role_unasked" if case.latest("demote") else "account.role_kept"]


def _session_was_good(case: Case) -> Sentences:
    return ["account.demotion_ends_nothing" if case.latest("demote") else "account.disabling_ends_nothing"]


def _not_resumed(case: Case) -> Sentences:
    return ["remember.needs_cookie" if case.outcome == "remember_gone" else "remember.needs_record"]


def _remember_was_sent(case: Case) -> Sentences:
    return ["remember.copy_sent" if case.is_copy else "remember.jar_sent"]


def _address_stays(case: Case) -> Sentences:
    return ["recent.valid_is_not_recent" if case.outcome == "not_recent" else "idle_ends_it"]


def _recency_was_no_matter(case: Case) -> Sentences:
    return ["recent.check_first" if case.outcome == "gone_idle" else "recent.asks_later"]


def _provider_had_no_session(case: Case) -> Sentences:
    return ["sign_in.apps_do_not_vouch" if case.latest("provider_logout") else "sign_in.reads_unseen"]


def _app_refused(case: Case) -> Sentences:
    return ["id_is_not_enough" if case.outcome == "app_revoked" else "idle_ends_it"]


def _not_idle(case: Case) -> Sentences:
    return ["idle", "in_time"]


FURTHER_EXPLANATIONS = {
    "borrowed": Explanation(_forgery, _not_borrowed),
    "cookie_withheld": Explanation(_forgery, _cookie_went),
    "token_missing": Explanation(_forgery, _token_was_no_matter),
    "book_opens": Explanation(_account, _book_stays_shut),
    "role_refused": Explanation(_account, _role_was_no_matter),
    "session_refused": Explanation(_account, _session_was_good),
    "resumed": Explanation(_remember, _not_resumed),
    "remember_revoked": Explanation(_remember, lambda _case: ["remember.own_record"]),
    "remember_gone": Explanation(_remember, _remember_was_sent),
    "address_changed": Explanation(_recent, _address_stays),
    "not_recent": Explanation(_recent, _recency_was_no_matter),
    "gone_idle": Explanation(lambda _case: ["idle", "too_late"], _not_idle),
    "straight_in": Explanation(_sign_in, _provider_had_no_session),
    "provider_asks": Explanation(_sign_in, lambda _case: ["sign_in.provider_knows"]),
    "app_accepts": Explanation(_notice, _app_refused),
    "app_revoked": Explanation(_notice, lambda _case: ["notice.own_store"]),
    "app_idle": Explanation(_notice, _not_idle),
}
