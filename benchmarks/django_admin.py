"""A new Django project with one administrator, and a `session-lab.yaml` for its admin site."""

import os
import subprocess
import sys
from pathlib import Path

CONFIG = """\
app: mysite.wsgi:application
limits: {idle: 300, absolute: 1800}
requests:
  visit: {path: /admin/login/}
  login: {path: /admin/login/, form: /admin/login/, fields: {username: duru, password: quiet-library}}
  read: {path: /admin/}
  logout: {path: /admin/logout/, form: /admin/}
  password_change:
    path: /admin/password_change/
    form: /admin/password_change/
    fields: {old_password: quiet-library, new_password1: tall-shelves, new_password2: tall-shelves}
  password_restore:
    path: /admin/password_change/
    form: /admin/password_change/
    fields: {old_password: tall-shelves, new_password1: quiet-library, new_password2: quiet-library}
"""


def django_admin(folder: Path, more_settings: str = "") -> Path:
    def run(*arguments: str) -> None:
        environment = {**os.environ, "DJANGO_SUPERUSER_PASSWORD": "quiet-library"}
        subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, check=True, capture_output=True)

    folder.mkdir()
    run("-m", "django", "startproject", "mysite", ".")
    with (folder / "mysite" / "settings.py").open("a") as settings:
        settings.write(more_settings)
    run("manage.py", "migrate")
    run("manage.py", "createsuperuser", "--noinput", "--username", "duru", "--email", "duru@atlas.example")
    (folder / "session-lab.yaml").write_text(CONFIG)
    return folder
