"""Which cells of a lesson have to run again when some of them are changed."""

import re
from functools import cache
from symtable import symtable

from tests.lessons.tools import CHECK


@cache
def _gives(source):
    """The names that a cell sets, and the exercise that it checks."""
    symbols = symtable(source, "cell", "exec").get_symbols()
    return {*(each.get_name() for each in symbols if each.is_local()), *CHECK.findall(source)}


@cache
def _uses(source):
    """The global names that a cell reads, and every quoted word, since one may be an exercise."""
    tables = [symtable(source, "cell", "exec")]
    for table in tables:
        tables += table.get_children()
    symbols = [each for table in tables for each in table.get_symbols()]
    read = (each.get_name() for each in symbols if each.is_global() and each.is_referenced())
    return {*read, *re.findall(r'"(\w+)"', source)}


def _defines(source):
    """What a cell gives, leaving out its imports, which are the same whoever imports them."""
    symbols = symtable(source, "cell", "exec").get_symbols()
    return _gives(source) - {each.get_name() for each in symbols if each.is_imported()}


def after_a_change(before, cells):
    """The first of `cells`, those not in `before`, their users, and all that those need."""
    kept, changed = {0}, set()
    for source in set(before) ^ set(cells):
        changed |= _defines(source)
    for place, source in enumerate(cells):
        if source not in before or changed & _uses(source):
            kept.add(place)
            changed |= _defines(source)
    needed = set()
    for each in reversed(range(len(cells))):
        if each in kept or needed & _gives(cells[each]):
            kept.add(each)
            needed |= _uses(cells[each])
    return [cells[each] for each in sorted(kept)]
