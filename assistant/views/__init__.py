"""How a Snapshot looks: in the terminal, on the table's screen and on paper."""
