"""Runs the jar against web-platform-tests data: python -m tests.conformance.cookies FOLDER

The folder holds cases.json and samesite-matrix.json, as docs/cookies.md describes. No host in them is contacted.
"""

import json
import sys
from datetime import UTC, datetime
from pathlib import Path

from lab.sim.cookies.jar import Jar
from lab.sim.cookies.origins import Access


def case_results(folder):
    for case in json.loads((folder / "cases.json").read_bytes()):
        if "note" not in case:
            jar = Jar(datetime(2018, 1, 1, tzinfo=UTC))
            for header in case["set"]:
                jar.receive(header, Access(case["set_url"], case["set_api"], case["cross_site"]), 0)
            read = jar.retrieve(Access(case["read_url"], case["read_api"], case["cross_site"]), 0)
            yield case["id"], read.header, case["expected"]


def matrix_results(folder):
    for row in json.loads((folder / "samesite-matrix.json").read_bytes()):
        jar, url = Jar(), "https://site.test/"
        for value in ("Strict", "Lax", "None"):
            jar.receive(f"{value}=1; Secure; SameSite={value}", Access(url), 0)
        access = Access(url, "http", row["relation"] == "cross-site", row["top_level"], row["method"])
        yield f"{row['source']} {row['relation']}", [c.name for c in jar.retrieve(access, 0).sent], row["sent"]


def main(folder):
    failures = 0
    for title, results in (("cases", list(case_results(folder))), ("SameSite rows", list(matrix_results(folder)))):
        wrong = [result for result in results if result[1] != result[2]]
        for name, actual, expected in wrong:
            print(f"{name}: got {actual!r:.80}, expected {expected!r:.80}")
        print(f"{len(results) - len(wrong)} of {len(results)} {title} agree")
        failures += len(wrong)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
