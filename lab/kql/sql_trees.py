"""SQL as DuckDB's own parser sees it."""

import json
from collections.abc import Iterator
from typing import Any

from duckdb import DuckDBPyConnection

from lab.kql.terms import QueryProblem

SqlNode = dict[str, Any]


def parse_select(sql: str, connection: DuckDBPyConnection) -> SqlNode:
    tree: SqlNode = json.loads(connection.execute("SELECT json_serialize_sql(?)", [sql]).fetchall()[0][0])
    if tree["error"] or len(tree["statements"]) != 1:
        raise QueryProblem("not_one_query")
    return tree


def as_sql(tree: SqlNode, connection: DuckDBPyConnection) -> str:
    return str(connection.execute("SELECT json_deserialize_sql(?)", [json.dumps(tree)]).fetchall()[0][0])


def nodes_of(tree: Any) -> Iterator[SqlNode]:
    waiting = [tree]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            yield value
            waiting += value.values()
        elif isinstance(value, list):
            waiting += value


def stages_of(node: SqlNode) -> list[SqlNode]:
    """The entries of its WITH clause. Each operator of a query becomes one."""
    return list(node.get("cte_map", {}).get("map", ()))
