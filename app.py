"""`python app.py` is the command line, and `app:app` is the WSGI application."""

if __name__ == "__main__":
    from lab.cli import main

    main()
else:
    from lab.settings import Settings
    from lab.web.factory import create_app

    app = create_app(Settings.from_environment())
