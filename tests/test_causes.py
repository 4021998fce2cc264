"""The cause of a wrong answer is found, at its line, and named only when it is confirmed."""

import re

import pytest

from gamelib import check, hint
from gamelib.exercises import examples, exercise
from tests.lessons.tools import reply_to, run, solved_up_to
from tests.oracle import cell

VOWELS = """
def f(word):
    found = []
    total = 0
    for letter in word:
        is_vowel = letter == "A" or letter == "O"
        if is_vowel:
            total = total + 1
            found.append(letter)
    return found, total
"""


@pytest.fixture(autouse=True)
def vowels():
    def right(word):
        return [x for x in word if x in "AO"], word.count("A") + word.count("O")

    hints = ["Look at one letter.", "Look at the next."]
    exercise("vowels", examples(right, ["", "A", "B", "BO", "AOB"], "Try it by hand."), hints=hints)


def slip(*edits):
    source = VOWELS
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return cell(source)


def found(report):
    return report.finding and (report.finding.kind, report.finding.line)


@pytest.mark.parametrize(
    ("edits", "kind", "line"),
    [
        (("return found, total", "print((found, total))"), "print", 10),
        (("    return found, total", "    found, total"), "thrown-away", 10),
        (("    return found, total\n", ""), "no-return", 2),
        (("total = total + 1", "total == total + 1"), "compares", 8),
        (("total = total + 1", "total + 1"), "not-kept", 8),
        (("total = total + 1", "total = +1"), "replaced", 8),
        (("total = total + 1", "total = 1"), "replaced", 8),
        (("found.append", "found = found.append"), "none-kept", 9),
        (('or letter == "O"', 'or "O"'), "one-sided", 6),
        (('"O"', '"0"'), "zero", 6),
        (('"A"', '"a"', '"O"', '"o"'), "capitals", 6),
        (("return found, total", "return total, found"), "swap", 10),
        (("    return", "        return", "= 0\n", "= 0\n    if not word: return [], 0\n"),
         "returns", 11),
        (("            found.", "        found."), "not-in", 9),
        (("total = total + 1", "total = total - 1"), "swap", 8),
        (("total = 0", "total = 1"), "swap", 4),
        (("    found = []\n", "", "def f", "found = []\ndef f"), "kept", 9),
        (("total + 1", "totals + 1", '"O"', '"U"'), "mend", 8),
    ],
)  # fmt: skip
def test_the_slip_is_named_at_its_line(edits, kind, line):
    report = check("vowels", slip(*edits))
    assert report.status == "mistake" and found(report) == (kind, line)
    assert f"Line {line}," in str(report)


def test_a_cause_that_mending_does_not_confirm_is_not_named():
    source = slip('"O"', '"U"', "    total = 0\n", "    total = 0\n    print(word)\n")
    finding = check("vowels", source).finding
    assert not finding.swaps and not finding.proof


def test_a_right_answer_may_hold_what_looks_like_a_slip():
    assert check(
        "vowels", slip("    return", "    print(found)\n    total == 9\n    return")
    ).passed


def test_an_edited_run_leaves_no_right_answers_in_a_learners_cache():
    function = slip("def f", "from functools import cache\n@cache\ndef f", "total + 1", "total - 1")
    assert not check("vowels", function) and not check("vowels", function)


def test_a_line_of_dots_is_a_gap_only_in_an_answer_that_fails():
    for gap in [
        ("found.append(letter)", "..."),
        ("if is_vowel", "if ..."),
        ("if is_vowel", "if is_vowel or ..."),
    ]:
        assert check("vowels", slip(*gap)).status == "not yet"
    assert check("vowels", slip("    return", "    ...\n    return")).passed


def test_an_edit_that_only_switches_a_test_off_is_not_the_cause():
    report = check("vowels", slip("    for", "    if len(word) == 2:\n        word = ''\n    for"))
    assert found(report) == ("extra", 5)


def test_a_line_that_is_best_taken_out_is_not_said_to_be_indented_too_far():
    source = "def f(xs, n):; t = 0; for x in xs:;  t += n;  n = -n; return t"
    assert found(wrong(lambda xs, n: n * len(xs), [([1, 2], 3)], source)) == ("extra", 5)


def wrong(right, cases, source):
    exercise("own_shape", examples(right, cases, "Try it by hand."))
    report = check("own_shape", cell(source.replace(";", "\n")))
    assert report.status == "mistake"
    return report


LISTS = [[4, 7], [-2, -5], [3, 3, 0], [0, 3, 3]]


@pytest.mark.parametrize(
    ("right", "cases", "source", "kind", "line"),
    [
        (max, LISTS, "def f(xs):; top = 0; for x in xs:;  if x > top:;   top = x; return top",
         "start", 2),
        (min, LISTS, "def f(xs):; low = 0; for x in xs:;  if low > x:;   low = x; return low",
         "start", 2),
        (min, [[1, 2], [4, 3]], "def f(xs):; low = 99; for x in xs:;  if x < low:;   a = x;"
         " return a", "never-updated", 4),
        (lambda xs: 3 in xs, LISTS, "def f(xs):; for x in xs:;  if x == 3:;   seen = True;"
         "  else:;   seen = False; return seen", "origin", 6),
        (lambda xs: max(xs) > 2, [[1], [3, 1], [1, 3]], "def f(xs):; a = False; for x in xs:;"
         "  a = x > 2; return a", "origin", 4),
        (lambda xs: list(range(len(xs))), LISTS, "def f(xs):; r = []; for x in xs:;"
         "  r.append(xs.index(x)); return r", "origin", 4),
        (lambda xs: xs, LISTS, "def f(xs):; r = []; r.append(xs); return r", "nested", 3),
        (lambda xs: [x > 0 for x in xs], LISTS, "def f(xs):; r = []; for x in xs:;  if x > 0:;"
         "   r.append(True); else:;  r.append(False); return r", "origin", 7),
        (lambda n: n, [1], "def f(n):; return print(n)", "print-kept", 2),
        (lambda n: n % 2, [1, 2], "def odd(n):; return n % 2;def f(n):; if odd:;  return 1;"
         " return 0", "not-called", 4),
        (lambda one, two: one - two, [(3, 1)], "def f(two, one):; return one - two",
         "def-order", 1),
        (lambda n: 1, [1, 2], "met = [];def f(n):; if n not in met:;  met.append(n);"
         " return len(met)", "kept", 4),
        (lambda n: n * (n + 1) // 2, [1, 2, 3], "t = 0;def f(n):; global t; if n:;  t = t + n;"
         "  f(n - 1); return t", "kept-below", 5),
        (lambda n: n + 1, [0, 1, 2], "seen = [];def f(n):; seen.append(n);"
         " return f(n - 1) if n else len(seen)", "kept-below", 3),
        (lambda xs: -sum(xs), [[1, 2]], "def f(xs):; t = 0; for x in xs:;  t =- x; return t",
         "replaced", 4),
        (lambda xs, x: xs.index(x), [([5, 7], 7)], 'def f(xs, x):; if "x" in xs:;'
         '  return xs.index("x"); return -1', "quotes", 2),
        (lambda xs: len(xs) + sum(xs), [[1, 2], [5]], "example = [1, 2];def f(xs):;"
         " return len(example) + sum(example)", "outside", 3),
        (lambda n: n % 3, [1, 9], "def f(n):; if n > 2:;  n = n - 3; return n", "if-for-while", 2),
        (lambda n: 0, [1, 2], "def f(n):; if n == 2:;  n = 1; elif n == 1:;  n = 0; return n",
         "swap", 3),
        (lambda xs: [], [[1, 2]], "def f(xs):; for x in xs:;  xs.remove(x); return xs",
         "origin", 3),
        (lambda n: n % 7 == 3, range(12), "def f(n):; if n in (3, 4):;  return True; return False",
         "origin", 3),
    ],
)  # fmt: skip
def test_slips_in_code_that_is_like_no_worked_answer(right, cases, source, kind, line):
    assert found(wrong(right, cases, source)) == (kind, line)


def test_a_teachers_own_function_shows_which_line_differs():
    def right(numbers):
        total = 0
        for number in numbers:
            if number % 2 == 0:
                total = total + number * number
        return total

    source = "def f(xs):; t = 0; for x in xs:;  if x % 2 == 0:;   t = t + abs(x); return t"
    report = wrong(right, LISTS, source)
    assert report.finding.line == 5 and report.finding.proof == "passes"


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("if n < 0:;  return n + 1; return n", "`-n`"),
        ("n = n; return n", "an `if` that tests `n`"),
    ],
)
def test_with_no_recipe_new_code_is_named_only_once_every_hint_is_open(body, told):
    worked = "def f(n):\n    n = n\n    if n < 0:\n        return -n\n    return n"
    worked = worked if "n = n" in body else worked.replace("    n = n\n", "")
    exercise("size", examples(abs, [2, -3], ""), hints=["Signs."], worked=worked, no_recipe=True)
    answer = cell(f"def f(n):; {body}".replace(";", "\n"))
    assert told not in (reply := check("size", answer).nudge) and reply.startswith("Line ")
    hint("size")
    assert told in check("size", answer).nudge


@pytest.mark.parametrize(
    "body", ["pass", "if n:;  pass; return 2", "for _ in []:;  pass; return 2"]
)
def test_an_unfinished_part_is_named_before_any_result(body):
    exercise("own_shape", examples(lambda n: n, [1], ""))
    report = check("own_shape", cell(f"def f(n):; {body}".replace(";", "\n")))
    assert (
        report.status == "not yet" and "pass" in report.evidence and "expected" not in str(report)
    )


def test_a_def_line_that_does_not_fit_is_shown_the_one_that_does():
    report = wrong(lambda board, mark: 1, [("X", "O")], "def f(state, depth, turn):; return 1")
    assert "`def f(board, mark):`" in report.nudge


def story(report):
    return [line for line in report.details if line.startswith("On line")]


def test_what_each_line_did_is_folded_away():
    source = "def f(xs):; t = 5; for x in xs:;  if x > 3:;   t = t * x; return t - len(xs)"
    report = wrong(lambda xs: 1000, [[1, 2, 4, 7]], source)
    assert story(report) == [
        "On line 2, `t` became `5`.",
        "On line 3, `x` became `1`, then `2`, then `4`, then `7`.",
        "On line 4, the test was `False` (2 times), then `True` (2 times).",
        "On line 5, `t` became `20`, then `140`.",
        "On line 6, it returned `136`.",
    ]
    assert "became" not in str(report) and "became" in report.html().partition("<details>")[2]


def test_the_record_is_of_the_outermost_call_alone():
    source = "def f(n):; if n == 0:;  return 0; below = f(n - 1); return below + 2"
    assert story(wrong(lambda n: 1000, [3], source)) == [
        "On line 2, the test was `False`.",
        "On line 4, `below` became `4`.",
        "On line 5, it returned `6`.",
    ]


def test_no_record_is_given_of_a_run_that_went_another_way():
    source = "import time;def f(n):; k = time.perf_counter_ns(); return k"
    assert not story(wrong(lambda n: "far", [3], source))


def test_a_while_that_runs_off_the_end():
    source = "def f(xs):; n = 0; while xs[n] > 0:;  n = n + 1; return n"
    assert "`while` on line 3 must stop" in str(wrong(len, [[1, 2]], source))


def test_a_method_that_calls_its_parents_without_super():
    space, _ = solved_up_to("13", "fair_game")
    source = "class Fair(MyGame):; def utility(self, s): return utility(s)"
    source += ";check('fair_game', Fair())"
    reply = str(run([source.replace(";", "\n")], space)["reports"]["fair_game"])
    assert "`super().utility`" in reply and "self.utility" not in reply


@pytest.mark.parametrize(
    ("name", "own", "recurses"),
    [("minimax_bot", "minimax_bot", False), ("minimax", "my_minimax", True)],
)
def test_only_a_recursive_task_is_told_to_call_itself(name, own, recurses):
    space, _ = solved_up_to("07", name)
    source = f"from gamelib import minimax\ndef {own}(a, b): minimax(a, b)\ncheck({name!r}, {own})"
    report = run([source], space)["reports"][name]
    assert report.mistake == "borrowed" and ("call itself" in report.nudge) == recurses


def test_a_win_taken_to_be_worth_one():
    report = reply_to("05", "count_wins", "> 0", "== 1")
    assert "game.utility(state) == 1" in report.nudge


def test_spaces_count_in_what_a_program_prints():
    assert not check("know_tuples", "ba na b") and check("know_tuples", " banab ")


@pytest.mark.parametrize(("call", "never"), [("xs.max()", "spelling"), ("xs.g()", "Did you")])
def test_a_function_called_as_a_method(call, never):
    said = str(wrong(max, [[1, 2]], f"def g(): pass;def f(xs):; return {call} - {call}"))
    assert re.search("`max\\(xs\\)`|takes no dot", said) and never not in said


def test_an_answer_by_hand_that_is_nearly_there():
    assert "needs 1 more" in check("lost_numbers", [22, 24]).nudge
    assert check("lost_numbers", [21, 22, 23]).label == "2 of them do not belong"
    assert check("flipped_rule", "1, 4, 6 and 10").passed
