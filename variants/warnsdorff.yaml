# Warnsdorff's rule: move first to the cell with the fewest onward moves, before it becomes unreachable.
# That finds one tour sooner. It saves nothing on a count, which must search every branch anyway.
#
# To make your own, copy this file, change it, and write `using "mine.yaml"`.

# Which move is tried first: written, fewest-exits, nearest-goal or random.
order: fewest-exits

# Which prunes are enabled: none, or a list from distance, parity, reach, dead-end and bound.
prune: [distance, parity, reach, dead-end, bound]

# Whether to memoize each subproblem that has been solved completely.
memo: false

# Whether to use iterative deepening: repeat the search, each time with a higher limit.
deepen: false

# Whether a cell is unmarked when the search backtracks from it.
unmark: true
