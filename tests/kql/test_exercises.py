"""Each task of the ledger lesson takes any query that answers it as worded, and no near miss."""

import pytest

from lab.lessons.library import built_in_lessons

LESSON = built_in_lessons()["ledger"]
REJECTED, ACCEPTED = 'where result == "rejected"', 'where result == "accepted"'
CHECKS = 'where event == "session_check"'
PER_RECORD, PER_REQUEST = "summarize n = count() by generationRef", "summarize n = count() by requestId"

RIGHT = {
    "write-filter": [
        REJECTED,
        f"{CHECKS} and result == 'rejected' | project reason, seq",
        f'{CHECKS} | where result != "accepted"',
        f'{CHECKS} | where reason != "ok"',
        'where result !in ("ok", "accepted")',
        'where result =~ "REJECTED" | order by seq desc',
        'where result has "rejected" | distinct seq, reason',
        'where result startswith "rej" // a comment',
        f"{REJECTED} | summarize by seq, reason",
        f"join kind=leftsemi (Ledger | {REJECTED}) on seq",
    ],
    "write-count": [
        f"{ACCEPTED} | summarize n=count() by generationRef | order by n",
        'summarize n = countif(result == "accepted") by generationRef | where n > 0',
        f'{CHECKS} | where result != "rejected" | {PER_RECORD}',
        f'{CHECKS} and reason == "ok" | {PER_RECORD}',
        f"{ACCEPTED} | summarize count() by generationRef | project-rename n = count_",
        f"{ACCEPTED} | summarize n = dcount(seq) by generationRef",
        f"{ACCEPTED} | summarize n = sum(1.0) by generationRef",
        f"{ACCEPTED} | summarize n = count(), latest = max(seq) by generationRef, result",
        'summarize n = sum(iff(result == "accepted", 1, 0)) by generationRef | where n != 0',
        f"{ACCEPTED} | summarize l = make_list(seq) by generationRef | extend n = array_length(l)",
    ],
    "write-repeats": [
        f"{CHECKS} | {PER_REQUEST} | where n >= 2",
        f"{CHECKS} | {PER_REQUEST} | where n != 1",
        'summarize n = countif(event == "session_check") by requestId | where n > 1',
        f'where result in ("accepted", "rejected") | {PER_REQUEST} | where n > 1',
        f'where result != "ok" | {PER_REQUEST} | where n > 1 | order by n',
        f'where event endswith "check" | {PER_REQUEST} | where not(n < 2)',
        f"{PER_REQUEST}, event | {CHECKS} and n > 1",
        f"{CHECKS} | summarize n = dcount(seq) by requestId | where n > 1",
        f"{CHECKS} | summarize count() by requestId | where count_ > 1 | project requestId, n = count_",
        f"{CHECKS} | summarize n = count(), a = min(seq), z = max(seq) by requestId | where a < z",
    ],
}
WRONG = {
    "write-filter": [
        CHECKS,
        'where reason in ("revoked", "idle_expired") and result != "ok"',
        'where result != "accepted"',
        'where reason != "ok"',
        f"{REJECTED} | take 2",
        f"{REJECTED} and isnotempty(generationRef)",
        f'{REJECTED} and generationRef == "ledger-b"',
        f"{REJECTED} | summarize arg_min(seq, reason) by requestId",
        f"{REJECTED} and clock_s >= 100",
        f"{REJECTED} | union (Ledger | {REJECTED})",
    ],
    "write-count": [
        'summarize n = countif(result == "accepted") by generationRef',
        f"{CHECKS} | {PER_RECORD}",
        f'where result != "rejected" | {PER_RECORD}',
        f"{ACCEPTED} | summarize n = dcount(requestId) by generationRef",
        f"{ACCEPTED} | summarize n = dcount(clock_s) by generationRef",
        f"{ACCEPTED} | {PER_RECORD}, requestId",
        f"{ACCEPTED} | {PER_RECORD} | where n > 1",
        f"{ACCEPTED} | {PER_RECORD} | top 1 by n",
        f"{ACCEPTED} | summarize n = count(), generationRef = max(generationRef) | where n > 0",
        f"{ACCEPTED} | distinct generationRef | extend n = 1",
    ],
    "write-repeats": [
        f"{ACCEPTED} | {PER_REQUEST} | where n > 1",
        f"{CHECKS} | {PER_REQUEST} | where n == 2",
        f"{CHECKS} | {PER_REQUEST} | where n > 2",
        f"{CHECKS} | {PER_REQUEST}",
        f"{CHECKS} | {PER_REQUEST} | where n > 1 | take 1",
        f"{CHECKS} | {PER_REQUEST} | where n > 1 | extend n = 2",
        f"{CHECKS} | {PER_REQUEST}, result | where n > 1",
        f"{CHECKS} | {PER_REQUEST}, clock_s | where n > 1",
        f"{CHECKS} | {PER_REQUEST}, generationRef | where n > 1",
        f"{PER_REQUEST}, event | where n > 1",
    ],
}


def difference(desk, task, query):
    step = LESSON.step_by_id[task]
    return desk.difference("Ada", f"Ledger | {query}", step.exercises[0].solution, LESSON.ledgers_for(step))


@pytest.mark.parametrize(("task", "query"), [(task, query) for task in RIGHT for query in RIGHT[task]])
def test_a_query_that_answers_the_task_is_right(desk, task, query):
    assert difference(desk, task, query) is None


@pytest.mark.parametrize(("task", "query"), [(task, query) for task in WRONG for query in WRONG[task]])
def test_a_near_miss_is_wrong_on_a_row_that_can_be_shown(desk, task, query):
    found, step = difference(desk, task, query), LESSON.step_by_id[task]
    ledger = LESSON.ledgers_for(step)[found.ledger]
    right, given = (desk.run("Ada", text, [ledger])[0] for text in (step.exercises[0].solution, f"Ledger | {query}"))
    assert found.missing or found.extra
    for shown, more, fewer in ((found.missing, right, given), (found.extra, given, right)):
        for row in shown.values(right.columns) if shown else ():
            assert more.values(right.columns).count(row) > fewer.values(right.columns).count(row)


def test_the_ledger_on_screen_is_shown_where_it_will_do(desk):
    found = difference(desk, "write-count", WRONG["write-count"][0])
    assert (found.ledger, found.missing, found.extra.rows, found.is_repeat) == (0, None, [["ledger-a", 0]], False)
    assert difference(desk, "write-filter", WRONG["write-filter"][-1]).is_repeat
