order: random
prune: [reach, parity
