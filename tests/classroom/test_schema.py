from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from lab.classroom.opening import MIGRATIONS, REVISIONS
from lab.classroom.tables import metadata


def test_the_migrations_build_the_schema_that_the_code_uses(db):
    with db.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_the_schema_version_is_the_newest_migration():
    assert ScriptDirectory(str(MIGRATIONS)).get_current_head() == REVISIONS[-1]
