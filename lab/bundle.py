"""Where the templates, static files and fixtures are: inside the package once installed, else beside it."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"
LESSONS = _ROOT / "fixtures" / "lessons"
ATLAS_GUIDE = _ROOT / "fixtures" / "atlas"
CHALLENGES = _ROOT / "fixtures" / "challenges.yaml"
APPS = _ROOT / "fixtures" / "apps"
SCENARIOS = _ROOT / "fixtures" / "scenarios"
PLANS = _ROOT / "fixtures" / "plans.yaml"
STANDARDS = _ROOT / "fixtures" / "standards.yaml"
NEW_LESSON = _ROOT / "fixtures" / "new-lesson"
MESSAGES = _ROOT / "fixtures" / "messages"
