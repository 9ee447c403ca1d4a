"""Where the library's SQL would give another result than Kusto documents, it is rewritten."""

from duckdb import DuckDBPyConnection

from lab.kql.sql_trees import SqlNode, nodes_of, parse_select, stages_of

MACROS = """
CREATE MACRO never_null_text(x) AS CASE WHEN typeof(x) = 'VARCHAR' AND x IS NULL THEN '' ELSE x END;
CREATE MACRO as_text(x) AS CASE WHEN typeof(x) LIKE '%]' THEN to_json(x)::VARCHAR ELSE x::VARCHAR END;
"""
WITHOUT_NULL_TEXT = r'SELECT never_null_text(COLUMNS(*)) AS "\0" FROM (SELECT 1)'
OUTER_JOINS = ("LEFT", "RIGHT", "FULL", "OUTER")
NULL_OVER_NO_ROWS = ("min", "max", "any_value", "arg_min", "arg_max")


def repair(nodes: list[SqlNode], connection: DuckDBPyConnection) -> bool:
    """Changes the tree that holds these nodes, and says whether there was a need."""
    casts = [node for node in nodes if _is_cast_to_text(node)]
    stages = [stage["value"] for node in nodes for stage in stages_of(node) if _may_leave_nulls(stage)]
    for cast in casts:
        _write_lists_as_json(cast, connection)
    for stage in stages:
        _empty_null_strings(stage, connection)
    return bool(casts or stages)


def _is_cast_to_text(node: SqlNode) -> bool:
    is_cast = node.get("class") == "CAST" and node["child"]["class"] != "CONSTANT"
    return is_cast and node["type_expr"]["type_name"].upper() == "VARCHAR"


def _may_leave_nulls(stage: SqlNode) -> bool:
    return any(
        node.get("join_type") in OUTER_JOINS
        or node.get("type") == "SET_OPERATION_NODE"
        or (node.get("function_name") in NULL_OVER_NO_ROWS)
        for node in nodes_of(stage)
    )


def _write_lists_as_json(cast: SqlNode, connection: DuckDBPyConnection) -> None:
    (call,) = _select("SELECT as_text(1)", connection)["select_list"]
    call["arguments"][0]["expression"], call["alias"] = cast["child"], cast["alias"]
    cast.clear()
    cast.update(call)


def _empty_null_strings(stage: SqlNode, connection: DuckDBPyConnection) -> None:
    wrapper = _select(WITHOUT_NULL_TEXT, connection)
    wrapper["from_table"]["subquery"]["node"] = stage["query_node"]
    stage["query_node"] = wrapper


def _select(sql: str, connection: DuckDBPyConnection) -> SqlNode:
    node: SqlNode = parse_select(sql, connection)["statements"][0]["node"]
    return node
