"""The lab on a slow disk: every commit takes 30 ms longer, and holds the database's write lock meanwhile."""

import time

from sqlalchemy import Engine, event

from lab.cli import main

FLUSH_SECONDS = 0.03

if __name__ == "__main__":
    event.listen(Engine, "commit", lambda _connection: time.sleep(FLUSH_SECONDS))
    main()
