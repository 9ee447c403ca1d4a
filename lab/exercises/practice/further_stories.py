"""The stories about forged requests, the account and single sign-on. Once released, none may change in its version."""

from typing import Any

from lab.exercises.practice.story import Story

FORM = {"cross_site": True, "top_level": True}
LINK = {**FORM, "method": "GET"}
SIBLING = {"sibling": True, "top_level": True}
INJECTED = {"injected": True}


def forgery(story: Story) -> None:
    """Only navigations cross sites here, since browsers differ on sending cookies with anything less."""
    same_site = story.rng.choice(["lax", "lax", "strict", "none"])
    sources: list[dict[str, Any]] = [FORM, FORM, LINK, LINK, SIBLING, INJECTED]
    source = story.rng.choice(sources)
    # With no cookie and no token, two choices could be defended.
    lacks_cookie = "cross_site" in source and (same_site == "strict" or (same_site == "lax" and source == FORM))
    csrf = "none" if lacks_cookie else story.rng.choice(["none", "token"])
    story.policy.update(same_site=same_site, get_changes=True, csrf=csrf)
    story.sometimes("read")
    story.soon("borrow", **source)


def account(story: Story) -> None:
    story.policy.update(checks_account=story.toss(), role_from_account=story.toss())
    story.soon("role_elevation")
    story.soon(story.rng.choice(["demote", "demote", "disable_account", "disable_account", "end_all_sessions"]))
    story.soon("read", book="staff")


def remember(story: Story) -> None:
    story.begins_with("login", remember=True)
    ending, is_copy = story.rng.choice(["logout", "logout", "password_change"]), story.toss()
    if ending == "logout":
        # With the cookie gone and the record revoked, two choices could be defended.
        story.policy["logout_remember"] = story.rng.choice(["revoke" if is_copy else "keep", "cookie_only"])
    else:
        story.policy["password_ends_remember"] = story.toss()
    story.sometimes("read")
    story.soon(ending)
    story.later("resume", **({"handle": "rem-b"} if is_copy else {}))


def recent_login(story: Story) -> None:
    window = story.policy["recent_login"] = story.idle // 2
    way = story.rng.choice(["login", "reauthenticate", "resume"])
    if way == "resume":
        story.begins_with("login", remember=True)
        story.policy["remembered_is_recent"] = story.rng.random() < 0.3
        story.at(story.now + story.idle * 2, "resume")
    elif way == "reauthenticate":
        story.later("reauthenticate")
    closes = story.now + window
    story.sometimes("read")
    story.ask_near(story.rng.choice([closes, closes, story.now + story.idle]), "change_email")


def sign_in(story: Story) -> None:
    story.begins_with("sign_in")
    story.policy.update(sso=True, provider_idle=story.idle * 3)
    story.later("read")
    leaving = story.rng.choice(["logout", "logout", "provider_logout", "read"])
    story.later(leaving)
    app = {} if leaving == "logout" else {"app": "notes"}
    if leaving == "provider_logout" or story.rng.random() < 0.3:
        story.soon("sign_in", **app)
    else:
        story.ask_near(story.start + story.idle * 3, "sign_in", **app)


def provider_logout(story: Story) -> None:
    story.begins_with("sign_in")
    notice = story.rng.choice(["none", "back_channel", "back_channel"])
    story.policy.update(sso=True, logout_notice=notice)
    story.later("read")
    goes_idle = story.now + story.idle
    lost = {"notice_lost": "atlas"} if notice == "back_channel" and story.toss() else {}
    story.soon(story.rng.choice(["provider_logout", "disable_account"]), **lost)
    story.ask_near(goes_idle)
