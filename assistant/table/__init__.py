"""One command in, one Reply out."""
