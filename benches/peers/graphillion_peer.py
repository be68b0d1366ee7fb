"""Counts a board's paths with Graphillion, and prints the count and its CPU time."""

import argparse
import json
import time

from graphillion import GraphSet  # type: ignore[import-untyped,import-not-found,unused-ignore]

Cell = tuple[int, int]

# Only the moves to a later cell, so that each edge is made once, in row-major order.
OFFSETS: dict[str, list[Cell]] = {
    "orthogonal": [(0, 1), (1, 0)],
    "king": [(0, 1), (1, -1), (1, 0), (1, 1)],
    "knight": [(1, -2), (1, 2), (2, -1), (2, 1)],
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="+", help="the board, of . and #")
    parser.add_argument("--moves", choices=OFFSETS, default="orthogonal")
    parser.add_argument("--closed", action="store_true", help="count loops")
    parser.add_argument("--visit-all", action="store_true")
    parser.add_argument("--max-moves", type=int)
    return parser.parse_args()


def count_paths(arguments: argparse.Namespace) -> int:
    """Counts loops, or paths from the first open cell to the last."""
    cells = [
        (row, column)
        for row, labels in enumerate(arguments.rows)
        for column, label in enumerate(labels)
        if label != "#"
    ]
    numbers = {cell: number for number, cell in enumerate(cells, start=1)}
    edges = [
        (numbers[row, column], numbers[row + down, column + right])
        for row, column in cells
        for down, right in OFFSETS[arguments.moves]
        if (row + down, column + right) in numbers
    ]
    # The order that suits Graphillion best on each kind of board.
    traversal = "greedy" if arguments.moves == "knight" else "as-is"
    GraphSet.set_universe(edges, traversal=traversal)
    if arguments.closed:
        graph_set = GraphSet.cycles(is_hamilton=arguments.visit_all)
    else:
        graph_set = GraphSet.paths(1, len(cells), is_hamilton=arguments.visit_all)
    if arguments.max_moves is not None:
        graph_set = graph_set.smaller(arguments.max_moves + 1)
    return int(graph_set.len())


def main() -> None:
    arguments = parse_arguments()
    start = time.process_time()
    answer = count_paths(arguments)
    print(json.dumps({"answer": str(answer), "seconds": time.process_time() - start}))


if __name__ == "__main__":
    main()
