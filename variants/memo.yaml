# Memoization: the completions of a path depend only on its last cell, the cells still reachable and
# the state of the rules, so each such subproblem is solved once. `bound` is off, since a subproblem
# that it prunes is not solved completely.
#
# To make your own, copy this file, change it, and write `using "mine.yaml"`.

# Which move is tried first: written, fewest-exits, nearest-goal or random.
order: written

# Which prunes are enabled: none, or a list from distance, parity, reach, dead-end and bound.
prune: [distance, parity, reach, dead-end]

# Whether to memoize each subproblem that has been solved completely.
memo: true

# Whether to use iterative deepening: repeat the search, each time with a higher limit.
deepen: false

# Whether a cell is unmarked when the search backtracks from it.
unmark: true
