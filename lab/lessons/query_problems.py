"""A query's problem in words, for the command line."""

from lab.i18n.languages import DEFAULT
from lab.i18n.messages import messages
from lab.kql.terms import QueryProblem


def word_problem(problem: QueryProblem) -> str:
    keys = ["kql.place"] * bool(problem.line) + [f"kql.problems.{problem.code}"]
    return " ".join(messages(DEFAULT)[key].format(**vars(problem)) for key in keys)
