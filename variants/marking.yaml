# Depth-first search with a visited set: it never unmarks a cell, so it enters each at most once. That is
# correct only for a `find` with no rules; `trace count using marking` shows the paths that it misses.
#
# To make your own, copy this file, change it, and write `using "mine.yaml"`.

# Which move is tried first: written, fewest-exits, nearest-goal or random.
order: written

# Which prunes are enabled: none, or a list from distance, parity, reach, dead-end and bound.
prune: none

# Whether to memoize each subproblem that has been solved completely.
memo: false

# Whether to use iterative deepening: repeat the search, each time with a higher limit.
deepen: false

# Whether a cell is unmarked when the search backtracks from it.
unmark: false
