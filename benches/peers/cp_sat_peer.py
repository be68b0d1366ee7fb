"""Solves a hard search with OR-Tools CP-SAT, and prints the answer and the solver's time."""

import argparse
import json
from itertools import pairwise

from ortools.sat.python import cp_model  # type: ignore[import-not-found,unused-ignore]

Cell = tuple[int, int]

WORKERS = 8
ORTHOGONAL: list[Cell] = [(1, 0), (0, 1), (-1, 0), (0, -1)]
KING: list[Cell] = [*ORTHOGONAL, (1, 1), (1, -1), (-1, 1), (-1, -1)]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["longest", "zip", "hidato"])
    parser.add_argument("seconds", type=float, help="when to give up")
    parser.add_argument("rows", nargs="+", help="the board, a word a cell")
    return parser.parse_args()


def build_model(kind: str, rows: list[str]) -> cp_model.CpModel:
    """A circuit through the board, closed by an arc from the goal to the start."""
    labels = {
        (row, column): label
        for row, text in enumerate(rows)
        for column, label in enumerate(text.split())
        if label != "#"
    }
    nodes = {cell: node for node, cell in enumerate(labels)}
    clues = sorted(
        (int(label), nodes[cell]) for cell, label in labels.items() if label != "."
    )
    start, goal = (clues[0][1], clues[-1][1]) if clues else (0, len(nodes) - 1)

    model = cp_model.CpModel()
    moves = [
        (node, nodes[row + down, column + right], model.new_bool_var(""))
        for (row, column), node in nodes.items()
        for down, right in (KING if kind == "hidato" else ORTHOGONAL)
        if node != goal and nodes.get((row + down, column + right), start) != start
    ]
    closing = model.new_bool_var("")
    model.add(closing == 1)
    arcs = [*moves, (goal, start, closing)]
    if kind == "longest":
        inner = set(nodes.values()) - {start, goal}
        arcs += [(node, node, model.new_bool_var("")) for node in sorted(inner)]
        model.maximize(sum(is_taken for _, _, is_taken in moves))
    else:
        positions = [model.new_int_var(1, len(nodes), "") for _ in nodes]
        model.add(positions[start] == 1)
        model.add(positions[goal] == len(nodes))
        for tail, head, is_taken in moves:
            model.add(positions[head] == positions[tail] + 1).only_enforce_if(is_taken)
        for (_, earlier), (number, node) in pairwise(clues):
            is_exact = kind == "hidato"
            model.add(
                positions[node] == number
                if is_exact
                else positions[node] > positions[earlier]
            )
    model.add_circuit(arcs)
    return model


def main() -> None:
    arguments = parse_arguments()
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = WORKERS
    solver.parameters.max_time_in_seconds = arguments.seconds
    status = solver.solve(build_model(arguments.kind, arguments.rows))
    answer = None
    if status == cp_model.INFEASIBLE:
        answer = "none"
    elif status == cp_model.OPTIMAL:
        is_longest = arguments.kind == "longest"
        answer = str(round(solver.objective_value)) if is_longest else "path"
    print(json.dumps({"answer": answer, "seconds": solver.wall_time}))


if __name__ == "__main__":
    main()
