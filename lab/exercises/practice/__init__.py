"""Seeded questions, for endless practice and for a workshop's checks."""

from lab.exercises.practice.concepts import CHECKED, CONCEPTS, next_concept, practised_as
from lab.exercises.practice.drawing import FIRST_SEEDS, NEW_SEEDS, has_question
from lab.exercises.practice.lessons import LESSON_ID, check_lesson, generated_lesson

__all__ = [
    "CHECKED",
    "CONCEPTS",
    "FIRST_SEEDS",
    "LESSON_ID",
    "NEW_SEEDS",
    "check_lesson",
    "generated_lesson",
    "has_question",
    "next_concept",
    "practised_as",
]
