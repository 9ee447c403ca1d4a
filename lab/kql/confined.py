"""The worker process. It reads one job per line, and answers each with "running" and then a result."""

import json
import os
import sys
import threading
from typing import Any

import duckdb
import duckdb_kql

from lab.kql import causes
from lab.kql.databases import Connection, Databases, read_only
from lab.kql.terms import KILL_SECONDS, QUERY_SECONDS, REFERENCE, QueryProblem
from lab.kql.translation import translate
from lab.kql.values import as_in_kusto

MAX_RESULT_CHARACTERS_PER_ROW = 2000


def run(text: str, connections: list[Connection], max_rows: int) -> str:
    sql, names = translate(text, connections[0])
    timer = threading.Timer(QUERY_SECONDS, _interrupt, [connections])
    timer.start()
    try:
        results = [_fetch(connection, sql, max_rows) for connection in connections]
    except duckdb.Error as error:
        raise causes.of_database_error(text, error, names) from None
    finally:
        timer.cancel()
        timer.join()  # a late interrupt must not reach the next query
    reply = json.dumps({"results": results}, default=as_in_kusto)
    if len(reply) > max_rows * MAX_RESULT_CHARACTERS_PER_ROW:
        raise QueryProblem("too_heavy")
    return reply


def _interrupt(connections: list[Connection]) -> None:
    for connection in connections:
        connection.interrupt()


def _fetch(connection: Connection, sql: str, max_rows: int) -> dict[str, Any]:
    columns, rows = read_only(connection, sql, max_rows + 1)
    if len(rows) > max_rows:
        raise QueryProblem("too_many_rows", word=str(max_rows))
    if dynamic := {place for place, column in enumerate(columns) if str(column[1]) == "JSON"}:
        rows = [[json.loads(v) if v and place in dynamic else v for place, v in enumerate(row)] for row in rows]
    return {"columns": [column[0] for column in columns], "rows": rows}


def answer(job: dict[str, Any], databases: Databases) -> str:
    connections = databases.holding(job.pop("ledgers"))
    print("running", flush=True)
    # The lab kills a runaway sooner than this. It is for when the lab itself has been killed.
    last_resort = threading.Timer(2 * KILL_SECONDS, os._exit, [1])
    last_resort.start()
    try:
        return run(job["text"], connections, job["max_rows"])
    except QueryProblem as problem:
        if problem.code in ("too_heavy", "failed"):
            databases.close()  # it may have left one full, or broken
        return json.dumps({"problem": vars(problem)})
    except (duckdb_kql.KqlError, duckdb.Error, RecursionError, ValueError):
        databases.close()
        return json.dumps({"problem": {"code": "failed"}})
    finally:
        last_resort.cancel()


if __name__ == "__main__":
    duckdb_kql.parse(REFERENCE)  # the parser's slow first run is not charged to a learner's query
    kept = Databases()
    for line in sys.stdin:
        print(answer(json.loads(line), kept), flush=True)
