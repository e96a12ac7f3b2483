"""What players may say, declared once; the parser, the grammar and the help derive from it."""
