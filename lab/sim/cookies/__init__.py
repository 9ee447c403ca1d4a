"""A browser's cookie handling, after draft-ietf-httpbis-rfc6265bis. Each decision comes with its rule."""
