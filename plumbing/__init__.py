"""What every package needs, and none owns: the root error, safe writing of files, and child processes."""
