order: [random]
