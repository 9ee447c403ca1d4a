"""`python app.py` is the command line, and `app:app` is the WSGI application."""

if __name__ == "__main__":
    from lab.invocation import hand_over_if_bare

    hand_over_if_bare()

    from lab.cli import main

    main()
else:
    from lab.classroom.storage.opening import close_at_exit
    from lab.cli.options import warn_of_a_lost_database, warn_of_a_lost_secret
    from lab.settings import Settings
    from lab.web.factory import create_app

    warn_of_a_lost_database(_settings := Settings.from_environment())
    app = create_app(_settings)
    _lab = app.extensions["lab"]
    warn_of_a_lost_secret(_lab.settings, _lab.db, _lab.secret)
    close_at_exit(_lab.db)
