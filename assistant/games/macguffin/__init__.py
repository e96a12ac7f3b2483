"""MacGuffin, a film noir story game by Justin Jacobson."""
