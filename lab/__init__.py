"""Session Lab: predict, then see how a web session works."""
