# Prunes a branch as soon as it is proven to contain no solution. Each prune costs time at every node
# and reduces the node count; remove them one at a time to measure the effect of each.
#
# To make your own, copy this file, change it, and write `using "mine.yaml"`.

# Which move is tried first: written, fewest-exits, nearest-goal or random.
order: written

# Which prunes are enabled: none, or a list from distance, parity, reach, dead-end and bound.
prune: [distance, parity, reach, dead-end, bound]

# Whether to memoize each subproblem that has been solved completely.
memo: false

# Whether to use iterative deepening: repeat the search, each time with a higher limit.
deepen: false

# Whether a cell is unmarked when the search backtracks from it.
unmark: true
