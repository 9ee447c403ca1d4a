class Refusal(Exception):
    """Something the user can put right. Its text is one line that says how."""
