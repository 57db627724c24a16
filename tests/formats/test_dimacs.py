"""The formulas, as a real SAT solver reads them."""

import re
from itertools import islice
from math import comb

import pytest
from brute_force import fitting_layouts, positions
from hypothesis import given, settings
from hypothesis import strategies as st
from pysat.formula import CNF
from pysat.solvers import Solver
from support import circuit, partly_open, reference_positions

import demine
from demine.formats import clauses
from demine.formats.writing import encoded


def solver_of(text):
    return Solver("glucose4", bootstrap_with=CNF(from_string=text).clauses)


def dimacs(position):
    return encoded(position, "out.cnf")[0].decode()


def models(text, cells):
    """The mines of every model, over all its variables, so that a loose one would show as a repeat."""
    declared = int(re.search(r"^p cnf (\d+)", text, re.MULTILINE)[1])
    with solver_of(text) as solver:
        solver.add_clause([declared, -declared])
        found = islice(solver.enum_models(), 5_000)
        return sorted([variable - 1 for variable in model[:cells] if variable > 0] for model in found)


@settings(max_examples=60)
@given(st.booleans().flatmap(lambda total: positions(7, with_total=total)))
def test_the_models_are_the_layouts(position):
    assert models(dimacs(position), len(position.numbers)) == sorted(map(sorted, fitting_layouts(position)))


@pytest.mark.parametrize("limit", ["MOST_PLAIN_CLAUSES", "LARGEST_COUNTER"], ids=["counter", "adders"])
def test_each_encoding_has_one_model_a_choice(monkeypatch, limit):
    monkeypatch.setattr(clauses, limit, 0)
    for size in range(1, 9):
        for count in range(-1, size + 2):
            formula = clauses.Formula(size)
            formula.exactly(count, range(1, size + 1))
            found = models(f"p cnf {formula.variables} {formula.clauses}\n{formula.text.decode()}", size)
            assert [len(each) for each in found] == [count] * (comb(size, count) if count >= 0 else 0)


@pytest.mark.parametrize(
    "text", ["2x2x?\n12\nHH", "2x1x?\n1_", "2x1x?\n0*", "3x1x2\n1H_", "3x1x1\n**H", "2x1x1\n00"]
)
def test_an_impossible_position_has_no_model(text):
    position = demine.Position.parse(text)
    assert (models(dimacs(position), 4), demine.consistency(position).consistent) == ([], False)


def test_the_counts_of_circuits_and_endgames(shared):
    entries = reference_positions(shared, "endgames")[::4]
    known = [(each["position"], int(each["layouts"])) for each in entries]
    known += [(circuit(shared, name)[0], count) for name, count in [("wire", 2), ("not", 2), ("and", 5)]]
    for position, count in known:
        assert len(models(dimacs(position), len(position.numbers))) == count


def assert_same_certain_cells(position):
    analysis, cells = demine.analyze(position), len(position.numbers)
    covered = [cell for cell, chance in enumerate(analysis.probabilities) if chance is not None]
    with solver_of(dimacs(position)) as solver:
        possible = set()
        for literal in (sign * (cell + 1) for cell in covered for sign in (1, -1)):
            if literal not in possible and solver.solve([literal]):
                possible.update(solver.get_model()[:cells])
    assert {cell for cell in covered if cell + 1 not in possible} == analysis.safe
    assert {cell for cell in covered if -(cell + 1) not in possible} == analysis.mines


def test_the_certain_cells_of_expert_games(shared):
    for entry in reference_positions(shared, "expert")[::28]:
        assert_same_certain_cells(entry["position"])


def test_the_certain_cells_among_26_neighbours():
    assert_same_certain_cells(partly_open("4x4x4/9", lambda x, y, z: (x + y + z) % 2)[1])


def test_large_sums_stay_small():
    block = demine.Position(demine.Board.parse("3x3x3/?"), [None] * 13 + [13] + [None] * 13)
    assert len(CNF(from_string=dimacs(block)).clauses) < 750
    expert = demine.Position(demine.Board.parse("expert"), [None] * 480)
    assert len(CNF(from_string=dimacs(expert)).clauses) < 15 * 480


def test_the_file_names_its_cells_and_counts_its_clauses(tmp_path):
    path = tmp_path / "out.cnf"
    assert demine.write(demine.Position.parse("3x2x2\n1HH\n_H*"), path) == []
    lines = path.read_text().splitlines()
    assert "c variable 5 is cell 4 at (1,1)" in lines
    header = next(place for place, line in enumerate(lines) if not line.startswith("c "))
    assert lines[header] == f"p cnf 6 {len(lines) - header - 1}"
    with pytest.raises(demine.DemineError, match="DIMACS"):
        demine.read(path)


def test_a_formula_too_large_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(clauses, "MOST_CLAUSES", 100)
    with pytest.raises(demine.DemineError, match="more than 100 clauses"):
        demine.write(demine.Position(demine.Board.parse("expert"), [None] * 480), tmp_path / "out.cnf")
    assert not (tmp_path / "out.cnf").exists()
