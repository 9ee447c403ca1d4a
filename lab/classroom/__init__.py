"""What people did, kept in a database."""
