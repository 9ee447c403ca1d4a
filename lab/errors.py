DISK_FULL = "The disk is full. Free some space, then run this again."


class Refusal(Exception):
    """Something the user can put right. Its text is one line that says how."""
