oder: random
prune: [reach, parrity]
memo: maybe
deepen:
memo: true
