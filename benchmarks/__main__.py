"""`python -m benchmarks [PART …]` prints a table. All the parts take about eight minutes."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.costs import costs
from benchmarks.hall import lecture_hall, slow_disk, two_servers
from benchmarks.pages import commands, pages, start_up
from benchmarks.working import queries, self_paced
from lab.web.serving.server import raise_open_file_limit

PARTS = {
    "start": start_up,
    "costs": costs,
    "hall": lecture_hall,
    "disk": slow_disk,
    "queries": queries,
    "self-paced": self_paced,
    "postgres": two_servers,
    "pages": pages,
}

raise_open_file_limit()
print("| Measure | Figure | Target |\n|---|---|---|")
for name in sys.argv[1:] or PARTS:
    with TemporaryDirectory() as folder:
        asyncio.run(asyncio.wait_for(PARTS[name](Path(folder)), 300))
        if name == "pages":
            commands(Path(folder))
