prune:
	- reach
