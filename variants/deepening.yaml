# Iterative deepening: search to a limit, raise the limit, and restart. The first path that it finds
# is a shortest one, and it stores only the current path. Only for `find` and `shortest`.
#
# To make your own, copy this file, change it, and write `using "mine.yaml"`.

# Which move is tried first: written, fewest-exits, nearest-goal or random.
order: written

# Which prunes are enabled: none, or a list from distance, parity, reach, dead-end and bound.
prune: none

# Whether to memoize each subproblem that has been solved completely.
memo: false

# Whether to use iterative deepening: repeat the search, each time with a higher limit.
deepen: true

# Whether a cell is unmarked when the search backtracks from it.
unmark: true
