"""How a crowd is shared among tables, and who moves between them. The top table is first."""

from itertools import islice, pairwise
from typing import TypeVar

T = TypeVar("T")


def table_sizes(people: int, capacity: int) -> list[int]:
    """The fewest tables, within one person of each other."""
    tables = max(1, -(-people // capacity))
    size, extra = divmod(people, tables)
    return [size + (table < extra) for table in range(tables)]


def after_swaps(tables: list[list[T]]) -> list[list[T]]:
    """Each table is listed best first. Neighbours swap the lower's best for the upper's worst."""
    swapped = [list(table) for table in tables if table]
    for upper, lower in pairwise(swapped):
        upper[-1], lower[0] = lower[0], upper[-1]
    return swapped


def balanced(tables: list[list[T]], newcomers: list[T], capacity: int) -> list[list[T]]:
    """Moves nobody if the tables are of the right sizes already. Newcomers start at the bottom."""
    everyone = [person for table in tables for person in table] + newcomers
    sizes = table_sizes(len(everyone), capacity)
    if not newcomers and sorted(map(len, tables)) == sorted(sizes):
        return tables
    in_order = iter(everyone)
    return [list(islice(in_order, size)) for size in sizes]
