"""From KQL to one SELECT that reads nothing but the ledger."""

import re
from typing import NamedTuple

import duckdb_kql
from duckdb import DuckDBPyConnection

from lab.kql import causes, slips
from lab.kql.repairs import repair
from lab.kql.sql_trees import SqlNode, as_sql, nodes_of, parse_select, stages_of
from lab.kql.terms import COLUMNS, TABLE, QueryProblem

TABLE_FUNCTIONS = ("range", "generate_series", "unnest", "json_each")


class Translation(NamedTuple):
    """`names` are the ledger's columns, and those that the query makes."""

    sql: str
    names: set[str]


def translate(text: str, connection: DuckDBPyConnection) -> Translation:
    slips.check_wording(text)
    sql = _library_sql(text)
    tree = parse_select(sql, connection)
    nodes = list(nodes_of(tree))
    _check_tables(text, nodes)
    names = _check_columns(text, nodes)
    if repair(nodes, connection):
        sql = as_sql(tree, connection)
        # What runs is what was checked.
        _check_tables(text, list(nodes_of(parse_select(sql, connection))))
    return Translation(sql, names)


def _library_sql(text: str) -> str:
    try:
        return str(duckdb_kql.to_sql(text, schema={TABLE: list(COLUMNS)}, allow_write=False))
    except duckdb_kql.KqlSchemaError as error:
        if "differ only in case" in (error.hint or ""):
            raise QueryProblem("names_differ_in_case") from None
        raise causes.of_unknown_name(text, re.split(r"[ ,]", error.name)[0], {*COLUMNS, TABLE}) from None
    except duckdb_kql.KqlUnsupportedError as error:
        raise causes.of_unsupported(text, error) from None


def _check_tables(text: str, nodes: list[SqlNode]) -> None:
    own = {TABLE, *(stage["key"] for node in nodes for stage in stages_of(node))}
    for node in nodes:
        if node.get("type") == "BASE_TABLE":
            name = node["table_name"]
            # Only plain words, since DuckDB takes a name such as "notes.csv" for a file.
            if name not in own or not name.isidentifier() or node["schema_name"] or node["catalog_name"]:
                raise slips.about_name("unknown_table", text, name, TABLE)
        elif node.get("type") == "TABLE_FUNCTION" and node["function"]["function_name"] not in TABLE_FUNCTIONS:
            raise QueryProblem("not_one_query")


def _check_columns(text: str, nodes: list[SqlNode]) -> set[str]:
    """Kusto's names are case-sensitive, and DuckDB's are not."""
    known = {*COLUMNS, *(name for node in nodes for name in node.get("column_name_alias", ()))}
    # `project x` becomes `x AS x`, which makes no new name.
    known |= {
        node["alias"] for node in nodes if node.get("alias") and node["alias"] not in node.get("column_names", ())
    }
    folded = {name.lower() for name in known}
    for name in (node["column_names"][-1] for node in nodes if node.get("class") == "COLUMN_REF"):
        if name not in known and name.lower() in folded:
            raise causes.of_unknown_name(text, name, known)
    return known
