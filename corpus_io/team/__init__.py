"""Work in a team with no server: assignments, notes, merging and its conflicts, and changes of scheme."""
