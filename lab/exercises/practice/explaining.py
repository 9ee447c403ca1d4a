"""Why a story ended as it did, and why not as the learner said. Each function picks sentences of `practice.why`."""

from lab.exercises.practice.case import Case
from lab.exercises.practice.concepts import RISES
from lab.exercises.practice.further_explaining import FURTHER_EXPLANATIONS
from lab.exercises.practice.sentences import Explanation, Sentences

# A deadline this many seconds away, or fewer, is what an accepted request turned on.
CLOSE = 10


def _deadline(case: Case, limit: str) -> str:
    """The sentence that works that limit's deadline out."""
    poll = case.latest("poll")
    if limit == "idle" and poll and poll.clock >= case.record.last_seen:
        return "idle_poll_counted" if case.last.policy.polling_counts else "idle_poll_ignored"
    return "absolute_rotated" if limit == "absolute" and case.was_rotated else limit


def _missed(limit: str) -> Explanation:
    def why(case: Case) -> Sentences:
        return [_deadline(case, limit), "too_late"]

    def why_not(case: Case) -> Sentences:
        return [_deadline(case, limit), "in_time" if case.time_left[limit] > 0 else "also_late"]

    return Explanation(why, why_not)


def _accepted(case: Case) -> Sentences:
    if case.latest("logout", "clear_cookies"):
        return [*_not_revoked(case), "copy_works" if case.is_copy else "deletion_lost"]
    if case.is_copy and case.deadlines["max_age"] <= case.last.clock:
        return ["max_age", "copy_outlives"]
    if case.latest(*RISES) and not case.was_rotated:
        return _not_rotated(case)
    nearest = min(case.time_left, key=case.time_left.__getitem__)
    if case.time_left[nearest] > CLOSE and case.frames[-2].step.do in RISES:
        return _not_rotated(case)
    return [_deadline(case, nearest), "in_time"]


def _not_accepted(case: Case) -> Sentences:
    if case.reason == "no_cookie":
        return ["nothing_to_find" if case.record.ending else "record_not_found"]
    if case.record.ending:
        return ["id_is_not_enough"]
    limit = case.reason.removesuffix("_expired")
    return [f"{limit}_ends_it", *(["at_the_deadline"] if case.time_left[limit] == 0 else [])]


def _no_cookie(case: Case) -> Sentences:
    if case.frames[-2].device.cookie:
        return ["max_age", "no_id"]
    return ["logout_deleted" if case.latest("logout") else "cleared", "no_id"]


def _cookie_was_sent(case: Case) -> Sentences:
    if case.is_copy:
        return ["copy_is_sent"]
    return ["deletion_lost"] if case.latest("logout") else ["max_age", "still_sent"]


def _rotated(case: Case) -> Sentences:
    return ["rotated", "copy_is_old" if case.is_copy else "new_id_lost"]


def _not_rotated(case: Case) -> Sentences:
    return ["new_id_sent" if case.was_rotated else "id_kept"]


def _revoked(case: Case) -> Sentences:
    return ["revoked", "copy_is_revoked" if case.is_copy else "deletion_lost"]


def _not_revoked(case: Case) -> Sentences:
    if case.record.ending == "revoked":
        return ["revoked_unseen"]
    return ["logout_kept_record" if case.latest("logout") else "clearing_kept_record"]


EXPLANATIONS = {
    "ok": Explanation(_accepted, _not_accepted),
    "idle_expired": _missed("idle"),
    "absolute_expired": _missed("absolute"),
    "no_cookie": Explanation(_no_cookie, _cookie_was_sent),
    "rotated": Explanation(_rotated, _not_rotated),
    "revoked": Explanation(_revoked, _not_revoked),
    **FURTHER_EXPLANATIONS,
}


def headline(case: Case) -> Sentences:
    """What decided the outcome."""
    return EXPLANATIONS[case.outcome].why(case)


def reply_to(choice: str, case: Case) -> Sentences:
    """What rules a wrong choice out. Where the headline has already said it, this draws the conclusion."""
    if choice == case.outcome:
        return []
    sentences = EXPLANATIONS[choice].why_not(case)
    return [f"so_not.{choice}"] if sentences[0] in headline(case) else sentences
