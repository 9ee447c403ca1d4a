"""The schema. It stores what people did; progress and scores are derived. Times are Unix seconds."""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, MetaData, Table, Text, UniqueConstraint

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def owner(name: str, **options: Any) -> Column[int]:
    """A row goes when its owner does."""
    return Column(f"{name}_id", Integer, ForeignKey(f"{name}s.id", ondelete="CASCADE"), **options)


learners = Table(
    "learners",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("created_at", BigInteger, nullable=False),
    sqlite_autoincrement=True,
)

sign_ins = Table(
    "sign_ins",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("handle_hash", Text, nullable=False, unique=True),
    owner("learner", index=True),
    Column("created_at", BigInteger, nullable=False),
    Column("last_seen_at", BigInteger, nullable=False),
)

# A first attempt needs no row.
restarts = Table(
    "restarts",
    metadata,
    owner("learner", primary_key=True),
    Column("lesson_id", Text, primary_key=True),
    Column("attempt", Integer, primary_key=True),
    Column("started_at", BigInteger, nullable=False),
)

hints = Table(
    "hints",
    metadata,
    owner("learner", primary_key=True),
    Column("lesson_id", Text, primary_key=True),
    Column("attempt", Integer, primary_key=True),
    Column("step_id", Text, primary_key=True),
    Column("stage", Integer, primary_key=True),
    Column("asked_at", BigInteger, nullable=False),
)

# Each row keeps its own key and verdict, so that editing a lesson never regrades it.
answers = Table(
    "answers",
    metadata,
    Column("id", Integer, primary_key=True),
    owner("learner", nullable=False),
    Column("lesson_id", Text, nullable=False),
    Column("attempt", Integer, nullable=False),
    Column("step_id", Text, nullable=False),
    Column("question_id", Text, nullable=False),
    Column("round", Integer, nullable=False),
    Column("lesson_hash", Text, nullable=False),
    Column("seed", BigInteger),
    Column("answer", Text, nullable=False),
    Column("key", Text),
    Column("correct", Boolean),
    Column("concept", Text),
    Column("misconception", Text),
    Column("confidence", Text),
    Column("hints_used", Integer, nullable=False),
    Column("answered_at", BigInteger, nullable=False),
    # This is what locks the first answer, even between two requests that race.
    UniqueConstraint("learner_id", "lesson_id", "attempt", "step_id", "question_id", "round"),
)
