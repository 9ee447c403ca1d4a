"""Lesson and scenario files: their formats, loading, questions and grading."""
