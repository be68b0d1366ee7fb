# Textbook backtracking: try a move, recurse, undo it. It backtracks only at a violated rule, or on
# reaching the only goal. A key that a variant omits has the value that it has here.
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
unmark: true
