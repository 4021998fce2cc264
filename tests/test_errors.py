"""Python's errors in plain words: what each kind of slip is told, and what it is never told."""

import contextlib
import itertools
import linecache
import re
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import coursekit.errors
from coursekit.errors import explain, mends
from coursekit.guard.attempts import Problem
from tests.oracle import run_cell

SET_UP = """
import math, random
from gamelib import AGENT, OPPONENT, HalvingGame, Nim, TicTacToe, TreeGame, minimax
game = TicTacToe("XOX O.X ..O")
state = game.start_state()
board = state[1]
class Start:
    def __init__(self, n): self.n = n
    def start_state(self): return (AGENT, self.n)
    def player(self, state): return state[0]
    def is_end(self, state): return state[1] == 0
    def actions(self, state): return [1] if state[1] else []
    def succ(self, state, action): return (-state[0], state[1] - action)
    def utility(self, state): return 0
def threats(board, mark): return (board[0] + board[1]).count(mark)
def mean(numbers): return sum(numbers) / len(numbers)
def pair(game, state): return None, 5
"""
SEARCH = """\
def f(game, state):
    if game.is_end(state):
        return None, game.utility(state)
    best_action, best = None, -math.inf
    for action in game.actions(state):
        child = game.succ(state, action)
        reply, score = f(game, child)
        if score > best:
            best_action, best = action, score
    return best_action, best
f(game, state)
"""
NODE = "class Node:\n    def __init__(self): self.children = []\nnode = Node()\n"
INSIDES = r"\b_[A-Z][a-z]|(gamelib|coursekit)[./]|<function|<bound|0x[0-9a-f]|\d{16}|<object"
CELLS = itertools.count()
pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")


def error_from(source):
    space = {"__name__": "__main__"}
    for text in (SET_UP, source):
        name = f"<errors {next(CELLS)}>"
        linecache.cache[name] = (len(text), None, text.splitlines(True), name)
        try:
            exec(compile(text, name, "exec"), space)
        except Exception as error:
            error.__traceback__ = error.__traceback__.tb_next  # this file is not the learner's
            return error
    return None


def said(error):
    """What a plain cell is told."""
    return str(explain(error))


def search(old, new):
    assert old in SEARCH
    return SEARCH.replace(old, new, 1)


def method(text):
    return f"class G(Start):\n    {text}\nminimax(G(2))"


def function(*lines):
    return "def f(game, state):\n    " + "\n    ".join(lines) + "\nf(game, state)"


@pytest.fixture(autouse=True)
def nothing_is_swallowed(monkeypatch):
    monkeypatch.setattr(coursekit.errors, "suppress", lambda *kinds: contextlib.nullcontext())


# fmt: off
SLIPS = [
    # Names
    ("x = true", "`True`"),
    ("x = Agent", "`AGENT`"),
    ("x = inf", "`math.inf`"),
    ("x = sqrt(4)", "`math.sqrt`"),
    ("time.time()", "`import time`"),
    ("solve(game)", "`from gamelib import solve`"),
    ("board.count(X)", '`"X"`'),
    ("pritn(1)", "`print`"),
    ("count_games(game)", "run that cell"),
    ("print(n)\nn = 1", "before line 2"),
    ("def g():\n    hidden = 1\nprint(hidden + 1)", "inside `g`"),
    (search("game.succ", "succ"), "Did you mean `game.succ`?"),
    (search("if score", "if scor"), "`score`"),
    (method("def is_end(self, state): return player"), "The parts of `state` have no names until"),
    (method("def is_end(self, state):\n        p, stones = state\n        number"), "`stones`"),
    ("squares = nine", 'If it is meant as text, put it in quotes: `"nine"`'),
    ("def g(square):\n    square = row, column\ng((1, 2))", "So far `g` has `square`"),
    ("class P:\n    def __init__(self, n): n = self.n\nP(1)", "Did you mean `self.n = n`?"),
    ("class P:\n    def go(self, n): pass\n    self.n = n", "`self` only exists inside a `def`"),
    ("class P:\n    def go(self): return P.n\nP().go()", "a class, and not an object made from it"),
    (NODE + "node(1)", "`node` is not a function"),
    (NODE + "node.parent_visits", "stores only `children`"),
    (function("for i in [1]:", "    stop"), "`break`"),
    (function("score -= 1"), "needs the old value of `score`, but no earlier line gives it one"),
    (function("t = {state: 1}", "if state in t: return value", "value = 1"), "gives it a value"),
    (function("pile = [1]", "count(1)"), "it needs its own `def`"),
    (function("line = 1", "return four"), "`line`"),
    (function("total += 1"), "needs the old value of `total`, but no earlier line gives it one"),
    (function("if not state:", "    mark = 1", "return mark"), "line 3, which sets it, has not"),
    (function("mark == 1"), "one `=`"),
    (function("max = max(1, 2)"), "hides the function `max`"),
    ("calls = 0\n" + function("calls += 1"), "its own `calls`"),
    (method("def is_end(self, state): return state[1] > n"), "`self.n`"),
    (method("def is_end(self, state): return game_over(state)"), "`game_over`"),
    ("class A(Base):\n    def go(self): return self.n", "above makes it, run that cell first"),
    ("Halving(3)", "If a cell above makes it, run that cell first"),
    ("start_lesson = 1\nplay(game)", "the lesson's first cell, or else `from gamelib import play`"),
    (function("for a in [5]:", "    child = game.succ(child, a)"), "earlier line gives it one"),
    ("class P:\n    def go(slef, n): self.n = n\nP().go(1)", "A `def` inside a class needs"),
    (function('return "XXX" in lines'), "Give it a value first"),
    ("best: 0\nprint(best)", "Write `=` in place of the `:`"),
    ("Start(Bob)", "If it is meant as text, put it in quotes"),
    (function("return Draw"), "If it is meant as text, put it in quotes"),
    ("verdict = opponent", 'put it in quotes: `"opponent"`'),
    ("In = []\n" + function("return -inf"), "Did you mean `math.inf`?"),
    (function("max = max(1, 2)"), "Give the variable another name"),
    (method("def utility(self, state): return super.utility(state)"), "`super()` before the dot"),
    (method("def utility(self, state): return super().utility(self, state)"), "of the brackets"),
    # Attributes
    ("class P:\n    def hit(self, hits): self.hits\nP().hit(1)", "= ...` line gives it"),
    (function("game.g(state)"), "A game has `start_state`, `player`, `is_end`, `actions`, `succ`"),
    ("game.isEnd(state)", "`game.is_end`"),
    ("(game\n  .isend(state))", "`game.is_end`"),
    ("game.moves(state)", "`actions`"),
    ("[].apend(1)", "`[].append`"),
    ("seen = {}\nseen.add(1)", "`set()`"),
    ("seen = []\nseen.push(1)", "A list grows with `.append(...)`"),
    ("state.player", "`.player` belongs to the game"),
    ("state.board", "Its parts have numbers: `state[0]` is the first"),
    ("a = []\na = a.append(1)\na.append(2)", "changes what it is used on, and gives back `None`"),
    ("class G:\n    def __init__(self, n): n = n\nG(1).n", "a `self.name = ...` line gives it"),
    # Calls
    (search("succ(state, action)", "succ(state)"), "but this call gives it only 1 of those"),
    (search("f(game, child)", "f(game, action)"), "`game.succ(state, action)` is the state"),
    (search("game.actions(state)", "game.actions[state]"), "Did you mean `game.actions(state)`?"),
    (search("game.is_end(state)", "game.is_end"), "call it: `game.is_end(state)`"),
    (search("if game", "if not game"), "not over at `state`, and only an end state has a utility"),
    (function("for a in game.actions(state) * 2:", "    state = game.succ(state, a)"), "Line 3"),
    ("game.succ(state, '5')", "is text, which is not an action that can be played from `state`"),
    ("game.succ(state, game.actions(state))", "is not an action that can be played from `state`"),
    ("game.actions(AGENT, board)", "`actions` takes 1 thing, but this call gives it 2"),
    ("threats('X', board)", "with 1 character, but this asks for index `1`"),
    ("threats(state, 'X')", "A board is the part of a state that comes after the player"),
    ("threats(board, mrak='X')", "Its shape is `threats(board, mark)`"),
    ("rules = [pair()]", "A name with no brackets after it hands over the function itself"),
    ("class G:\n    def _init_(self, n): pass\nG(1)", "`_init_`"),
    ("class G:\n    def go(state): pass\ng = G()\ng.go(1)", "A `def` inside a class needs `self`"),
    ("class G:\n    def go(state): pass\nG().go(1)", "A method has `self` first, then a name for"),
    (method("def succ(state, action): pass"), "`def succ(self, state, action):`"),
    (method("def succ(self, action, state): return state[0]"), "the order that the values arrive"),
    ("range[1, 10]", "Did you mean `range(1, 10)`?"),
    ("[game.succ(a, state) for a in game.actions(state)]", "`game.succ(state, a)`"),
    ("minimax(game, threats())", "A name with no brackets after it hands over the function"),
    ("def g(table=None): return 1 in table\ng()", "is what it holds when a call leaves it out"),
    (search("def f(game, state)", "def f(state, game)"), "needs the state, but `game` is a game"),
    (method("def is_end(self, state, n): pass"), "too many names"),
    ("pair([1])", "gives it only 1"),
    ("max = 3\nmax(1, 2)", "hides the function `max`"),
    ("[].append(1, 2)", "`append` is given 2 things"),
    ("set.add('a')", "`set` is a class"),
    ("for action in game: pass", "go through, such as a list or a range, but `game` is a game"),
    (function("for a in [1, 2]:", "    game.succ(state, a)"), "that can be played from `state`"),
    (function("game.utility(len(pair(game, state)))"), "A state is a tuple, with the player"),
    (function("child = (1, 'XXXOO....')", "game.utility(state)"), "an end state has a utility"),
    (search("f(game, child)", "game.utility(child)"), "and only an end state has a utility"),
    ("board.count('O' == 3)", '`count` is given the whole test `"O" == 3`'),
    ("seen = set\nseen.add(1)", "`set` is a class, and not an object made from it"),
    ("1 in set", "`set` is a class, and not an object made from it"),
    ("{'rook': 5}[0]", '`{"rook": 5}` has nothing stored under `0`'),
    ("d = {'rook': 5}\nd['Rook']", 'Its keys are `["rook"]`'),
    ("board[:1] + ['X']", "same kind"),
    # A helper is given the wrong thing
    (function("threats(state[1], state[0])"), "needs the mark, but `state[0]` is the number `1`"),
    (function("results = []", "mean(results)"), "divided by zero, and `len(numbers)` is 0 here"),
    (function("results = [pair]", "mean(results)"), "holds a function"),
    (function("mean(3)"), "a group of things, such as a list, but `numbers` is the number `3`"),
    ("def g(heap): heap = heap - 1\ndef f(heaps): g(heaps)\nf([3])", "`heaps` is the list"),
    # Operators and built-ins
    ("n = 3\n'n is ' + n", "`str(...)` makes text of a number"),
    ("n = str(3)\nn - 1", 'cannot work here, because `n` is the text `"3"` and `1` is a number'),
    ("n = ...\nn + 1", "`n` is still `...`"),
    ("-pair(game, state)", "That is the whole tuple that `pair` returns"),
    (search("reply, score =", "score ="), "That is the whole tuple that `f` returns"),
    (search("-math.inf", "None"), "That is what line 4 starts it as"),
    ("def g(): print(1)\n1 + g()", "`g` has no `return`"),
    ("def g(n):\n    if n: return 1\nx = g(0)\nx + 1", "`g` end with `return` and its answer"),
    ("n = 3\nlen(n)", "`n` is the number `3`"),
    # From Python 3.12, an error wipes a comprehension's variables.
    ("[n + 'a' for n in [1]]", f"`n` is {'the' if sys.version_info < (3, 12) else 'a'} number"),
    ("i = 1\nboard[i:] + 1", "It adds two numbers, or joins two things of the same kind"),
    ("def g(wins, name): return wins + 1\ng({'A': 1}, 'A')", '`{"A": 1}` and `1` is a number'),
    ("def g(points, took): return took - 1\ng({'A': 1}, 'A')", 'text `"A"` and `1` is a number'),
    ("def g(): return {}\ng() + 1", "That is what a `return` in `g` gave back"),
    ("a = [1]\nmax([a]) - min([a])", "gave the list `[1]` and `min([a])` gave the list `[1]`"),
    (function("1 + state"), "whole state"),
    ("range(9 / 3)", "`//`"),
    ("board[9 / 3]", "`//`"),
    ("board[:9 / 3]", "`//`"),
    ("board[0] = 'X'", "slices"),
    ("key = [1]\n{}[key] = 1", "A list can change, so it cannot be a key or go in a set"),
    ("scores = []\nmax(scores)", "`scores` is empty"),
    ("scores = [1, None]\nmax(scores)", "holds `None`"),
    ("random.choice([])", "is empty"),
    ("n = 0\n1 / n", "`n` is 0"),
    ("2 ^ 0.5", "`**`"),
    ("a = [1]\na.index(2)", "`2` is not in it"),
    ("1 in board", "only look for text"),
    # Unpacking and indexes
    (search("reply, score =", "score, reply ="), "`=` in the same order as the things in the pair"),
    (search("return None, game", "return game"), "2 things, but `f(game, child)` gave a number"),
    (function("board, player = state", "board[0]"), "in the same order as the things in the pair"),
    ("a, b, c = state", "fewer"),
    ("for a, b in [(1, 2, 3)]: pass", "`(1, 2, 3)`"),
    ("square = 9\nboard[square]", "`board` has 9 squares, but `square` is 9"),
    ("square = -10\nboard[square]", "Square 1 is at index 0, and square 9 is at index 8"),
    ("a = []\na[0] = 1", "`a` is empty, so it has no item at `0`"),
    ("table = {}\ntable[state]", "It is empty so far"),
    ("wins = {}\nwins['Ada'] += 1", "gets its first one with `=`"),
    ("square = (2, 5)\nsquare[1] = 6", "Make a new tuple instead"),
    ("state[2]", 'is the tuple `(AGENT, "XOXO.X..O")`, with 2 items, but this asks for index `2`'),
    # Objects, and Python's other messages
    (NODE + "max([node, Node()])", "It has `children`"),
    (NODE + "for child in node: pass", "whole `Node`, where Python needs a group of things"),
    ("max([1], key='visits')", "`key=` needs a function"),
    ("board.upper(1)", "Leave its brackets empty"),
    ("[1].insert(1)", "Check the commas"),
    ("sorted([1, 'a'])", "cannot tell which of these things is bigger"),
    ("{1: 2}.keys()[0]", "`list(...)`"),
    # Python words these differently from one version to the next
    ("key = (1, [1])\n{key}", "A list can change"),
    (NODE + "1 in node", "whole `Node`, where Python needs a group of things"),
    ("a = range(3)\n[1].index(a)", "is not in it"),
    ("[game.succ(state, n) for n in [1]]", "`n` is the number `1`, which is not an action"),
    ("{key: 1 for key in [[1]]}", "A list can change"),
    ("x = [a for a range(3)]", "`x = [a for a in range(3)]`"),
    ("x = f'{len(a} moves'", "has a partner"),
    ("x = f'a}'", "each `{` in it has a `}`"),
    ("print('a' b 'c')", "side by side"),
    # Recursion
    (search("f(game, child)", "f(game, state)"), "same `state`"),
    ("def g(n): return g(n - 1)\ng(3)", "base case"),
    ("def g(n): return 0 if n == 0 else g(n - 2)\ng(3)", "went from `3` to `-"),
    ("def g(n): return 0 if n == 0 else g(n - 1)\ng(10**5)", "smaller start"),
    ("def g(n): return g(n // 2)\ng(3)", "a base case: an `if` that returns without another call"),
    ("def g(n): return n and g(n) - 1\ng(3)", "nearer to a base case, which returns at once"),
    # Syntax
    ("one_less = 1\nif 2 in a or one less in a:\n    pass", "`one_less`"),
    ("game.is end(state)", "`is_end`"),
    ("def g():\n    return if a == b:", "start the line with `if`"),
    ("def g(n):\n    return n = n + 1", "write only the value"),
    ("def g():\n    return !", '`return "!"`'),
    ("def g():\n    a = 1\nif a:\n    return a", "and every line between them too"),
    ("x = 3x3", "`x = 3 * 3`"),
    ("x = 59,049", "`x = 59049`"),
    ("x = range(1:10)", "`x = range(1, 10)`"),
    ("for each a in b:\n    pass", "`for a in b:`"),
    ("while a:\n    break()", "`break`"),
    ("x = hand(:i)", "`x = hand[:i]`"),
    ("x = if a or b", "`x = a or b`"),
    ('start(0, name=""Sam)', '`start(0, name="Sam")`'),
    ('start(0, name=Sam"")', '`start(0, name="Sam")`'),
    ("for a in b:\n    x = 1\ny = 2\n    z = 3", "before line 3 and this line"),
    ("if board\n    pass", "`if board:`"),
    ("if board = 'a = b':\n    pass", "`if board == 'a = b':`"),
    ("if a: pass\nelse if b:\n    pass", "`elif b:`"),
    ("if a: pass\nelse b:\n    pass", "`elif b:`"),
    ("x = 1\nelse:\n    pass", "no `if`"),
    ("x = a => b", "`x = a >= b`"),
    ("x = a && b && c", "`x = a and b and c`"),
    ("x = ...9", "`x = 9`"),
    ("x = 9 ...", "`x = 9`"),
    ("x = [1 2 3]", "`x = [1, 2, 3]`"),
    ("x = 07", "`x = 7`"),
    ("x =", "missing after `=`"),
    ("best score = 1", "cannot have a space"),
    ("If x:\n    pass", "`if x:`"),
    ("def g():\n    retrun 1", "`return 1`"),
    ("x = (1, 2\ny = 3", "Each one needs its `)`"),
    ("x = (1, 2]", "same shape"),
    ("x = 'a", "quote mark"),
    ("x = “a”", "curly"),
    ("x = −1", "Type `-`"),
    ("x =\xa01", "invisible"),
    ("return 1", "inside a function"),
    ("break", "inside a loop"),
    ("if x:\npass", "Line 1 ends with a colon"),
    ("x = 1\n  y = 2", "further in than the line above"),
    ("if x:\n    a\n  b", "match no block"),
    ("if x:\n\ta\n        b", "tabs"),
    ("x = n % 2 = 0", "`x = n % 2 == 0`"),
    ("x = a if b  c else d", "Nothing joins `b`"),
    ("game.is_end(state):\n    pass", "with a word like `if`, `for` or `def` ends with a colon"),
    ("TicTacToe(X.O......)", '`TicTacToe("X.O......")`'),
    ("game.succ(state, /)", '`game.succ(state, "/")`'),
    ("answer = tic tac toe", '`answer = "tic tac toe"`'),
    ("x + 1 = y", "a name or a place to store it must come first"),
    ("table(state) = 1", "a dictionary takes square ones"),
    ("if a > 1\n    and a < 5:\n    pass", "Put both on one line"),
    ("if a: pass\nelse: pass\nelif b:\n    pass", "no `else` yet"),
    ("print('it's me')", "Text with a `'` in it"),
    ("x = n²", "Type `** 2`"),
    ("x = 1 → 2", "What do you mean by it?"),
    ("def g():\n    return game utility(state)", "Nothing joins `game` to what comes next"),
    ('d = {"a" = 1, "b" = 2}', '`d = {"a": 1, "b": 2}`'),
    # The likeliest cause is not this one's
    ("line = (1, 2, 3)\nline.append(4)", "cannot grow"),
    ("grid = [[1]]\ngrid[1, 2]", "`[...][...]`"),
    ("board[1.0]", "An index must be a whole number, but `1.0` is a decimal"),
    ("board[5 / 2 // 1]", "With two whole numbers"),
    ("key = (1, [1])\n{}[key] = 1", "Use a number, some text, or a tuple of only those"),
    ("d = {}\nset().add(d)", "A dictionary can change"),
    (function("for i in []: pass", "return i"), "has not gone round"),
    ("def g(n):\n    if n: return None\ng(1) + 1", "through `g` end with `return` and its answer"),
    ("pairs = [(1, None), (1, 3)]\nmax(pairs)", "numbers here, but `pairs` holds `(1, None)`"),
    ("n = 3\nmax(n, key=abs)", "`n` is the number `3`"),
    ("a = []\nmax(a, key=abs)", "`a` is empty"),
    ("def g(n):\n    s = g(n - 1)\n    if n == 0: return 0\ng(3)", "before the next call"),
    ("def g(word, n): return n and g(word, n)\ng('a', 3)", "same `word` and `n`"),
    ("def g(state, n): return n and g(state, n - 2)\ng(state, 3)", '`(AGENT, "XOXO.X..O")`'),
    (NODE + "def fire(self): pass\nnode.fire()", "`def fire` outside any class"),
    (NODE + "node + ' wins'", "where Python needs text"),
    ("def g(): pass\ng(3)", "`g` takes nothing, but this call gives it 1"),
    ("def g(a, b, depth=2): pass\ng(1, depth=1)", "gives it only 1 of those"),
    ("def g(player): return player.uper()\ng('Ada')", "which has no `.uper`"),
    ("'ha'('!')", "that needs `+`"),
]
MENDS = [
    ("answer = middle", '"middle"'),
    (search("game.is_end", "self.is_end"), 'game'),
    (function("return player"), 'game.player(state)'),
    ("verdict = opponent", '"opponent"'),
    ("print(name=Sam)", '"Sam"'),
    (NODE + "node.append(1)", 'node.children.append'),
    ("class Node: pass\n" + function("return node.state"), 'state'),
    (function("totl = 0", "total = total + 1"), 'totl'),
    ("def my_solve(): solve()\nmy_solve()", 'my_solve'),
    ("points = {'rook': 5}\npoints[rook]", '"rook"'),
    ("hint = print\nhint(first_check)", '"first_check"'),
    ("board.length", 'len(board)'),
    ("math.infinity", 'math.inf'),
    (search("succ(state, action)", "succ(game, state, action)"), 'game.succ(state, action)'),
    (search("succ(state, action)", "succ(action, state)"), 'game.succ(state, action)'),
    (search("f(game, child)", "f(child, game)"), 'f(game, child)'),
    (search("game.actions(state)", "game.actions"), 'game.actions(state)'),
    ("TicTacToe.start_state()", 'TicTacToe()'),
    ("g = TicTacToe\ng.start_state()", 'TicTacToe()'),
    ("board(3)", 'board[3]'),
    ("d = {}\nfor a in d.items: pass", 'd.items()'),
    ("n = 3\nfor i in n: pass", 'range(n)'),
    ("n = 3\n[i for i in n]", 'range(n)'),
    ("a = [1]\nrange(a)", 'len(a)'),
    ("table = {}\ntable['state']", 'table[state]'),
]
TEMPTING = [
    ("a = {1}\ndict(a)", "needs a group"),
    ("[j for i in [len] for j in i]", "something else"),
    ("x = f'{len(a)( moves'", "`(` has no opening"),
    ("board.replace('X', new='O')", "given 1 thing,"),
    ("def g(state):\n    state = 7\n    state[0]\ng(pair(game, state))", "gives it"),
    ("def g():\n    int x", "new variable"),
    ("best = -math.inf\nboard[best]", "decimal"),
    ("'Scores: ' + [1]", "str("),
    ("{1} | [2]", "power"),
    ("class G:\n    def initial_state(self): pass\nG().n", "__init__"),
    ("Out = {}\n" + function("return out"), "`Out`"),
    ("max([1], key=visits)", "quotes"),
    ("max([1], key=3)", "hides"),
    ("random.random(3)", "__init__"),
    ("from gamelib import *\ng = Pig()\ng.utility(g.succ(g.start_state(), 'roll'))", "cannot"),
    ("squares = nine", "None"),
    ("Halving(3)", "HalvingGame"),
    (search("def f(game, state)", "def f(state, game)"), "Did you mean"),
    ("scores, scored = [], 1\nscore + 1", "Did you mean"),
    ("for a in b:\n    x = 1\ny = 2\n    z = 3", "Take away"),
    (function("action = 1", "game.action(state)"), "plain"),
    ("answer = MAX", "`max`"),
    ("def g(wins, name): return wins[name] + name\ng({'A': 1}, 'A')", "look it up"),
    ("nim.start_state()", "`Nim`"),
    ("x = 2nd", "*"),
    ("x = board[square 1]", "Try"),
    ("print(1):", "def print"),
    ("y = x", '"X"'),
    ("def g(n): return 0 if n == 0 else g(3)\ng(5)", "should a base case"),
    ("def g(square): return square + 1\ng((1, 5))", "gives it"),
    ("a = [1]\na > 1", "len("),
    ("'ha' + 1", "str("),
    ("heap = 3\nfor size in heap: print(size)", "range("),
    ("print(my_bot)", "quotes"),
    ("minimax(game, bot)", "quotes"),
    ("def fours(): pass\n" + function("return four"), "fours"),
    ("your_window = 1\n" + function("return window"), "your_window"),
    ("def g(rolls):\n    for a in rolls: roll\ng([1])", "Did you mean `rolls`"),
    ("def g(board): return board + 1\ndef f(): g('XO')\nf()", "gives it"),
    ("word = 'abcdefghi'\nword[9]", "square"),
    ("line = (1, 2, 3)\nline + 1", "AGENT"),
    ("def max_value(): pass\nmin_value()", "max_value"),
    ("my_minimax(game, state)", "mean `minimax`"),
    ("def g(n): return 0 if n == 0 else g(n - 1)\ng(10**5)", "never"),
    ("def g(state): return state / 0\ng(3)", "needs a state"),
    ("def g(state, action): return 1 / 0\ng(3, state)", "order"),
    ("n = 'outer'\n[n + None for n in [1]]", "outer"),
    ("print(threats())", "hand over"),
    ("def g(): return state\n1 + g()", "score"),
    ("def g(n):\n    return n 2", "note"),
    ("x = 1\nx.real.y = 2", "None"),
]
SILENT = [
    "raise TypeError('unsupported operand')",
    "raise NameError(\"name 'x' is not defined\")",
    "assert 1 == 2",
    "open('')",
    "HalvingGame('many')",
    "import no_such_module_at_all",
    "x = 1 $ 2",
]
# fmt: on


@pytest.mark.parametrize(("source", "words"), SLIPS)
def test_a_slip_is_explained(source, words):
    reply = said(error_from(source))
    assert words in reply
    assert not re.search(INSIDES, reply)
    assert reply.count("`") % 2 == 0
    assert len(re.findall(r"[.?](?: |$)", re.sub("`.*?`", "code", reply))) <= 4


@pytest.mark.parametrize(("source", "code"), MENDS)
def test_the_mend_is_a_candidate_and_no_part_of_the_facts(source, code):
    error = error_from(source)
    assert code in [mend.new for mend in mends(error)]
    assert "Did you mean" not in explain(error).fact


@pytest.mark.parametrize(("source", "words"), TEMPTING)
def test_a_tempting_falsehood_is_not_said(source, words):
    error = error_from(source)
    assert error
    assert words not in said(error)


@pytest.mark.parametrize("source", SILENT)
def test_it_is_silent_when_it_has_nothing_to_add(source):
    error = error_from(source)
    assert error
    assert explain(error) is None


@pytest.mark.parametrize(
    "line", ["x + 1", "x.size + None", "[x][1]", "x.sise", "len(x)", "x.go() + None", "{}[x]"]
)
def test_it_runs_none_of_the_learners_code(line, capsys):
    error = error_from(
        "class Loud:\n"
        "    def __repr__(self): print('repr')\n"
        "    def __dir__(self): print('dir')\n"
        "    def go(self): print('go')\n"
        "    size = property(lambda self: print('size'))\n"
        f"x = Loud()\n{line}"
    )
    assert error
    capsys.readouterr()
    said(error)
    assert capsys.readouterr().out == ""


def test_the_line_that_called_a_helper_is_shown_before_the_helpers_own():
    lines = str(Problem(error_from(function("mean(3)")))).splitlines()
    assert lines[1] == "Line 2, in f: mean(3)"
    assert "in mean: " in lines[2]


def test_an_error_with_no_known_cause_still_gets_its_values_or_a_next_step():
    assert "`n` is the number `1`" in Problem(error_from("n = 1\nassert n == 2")).said.fact
    assert "Compare its brackets" in Problem(error_from("x = 1 $ 2")).said.fact


def test_a_missing_module_is_not_something_to_print():
    assert "Print" not in Problem(error_from("import no_such_module_at_all")).said.fact


def test_a_fault_of_its_own_gives_silence(monkeypatch):
    monkeypatch.undo()
    monkeypatch.setattr(coursekit.errors, "last_scene", None)
    assert explain(error_from("x = true")) is None


WORDS = re.findall(r"\w+|\s+|.", SEARCH)
SPARE = [*sorted(set(WORDS)), "", "...", "'X'", "[]", "{}", "0", "1.5", "[", "]", "board", "len"]


@settings(max_examples=300, deadline=None)
@given(st.lists(st.tuples(st.integers(0, len(WORDS) - 1), st.sampled_from(SPARE)), max_size=2))
def test_no_mutant_breaks_it_or_shows_our_insides(changes):
    source = "".join(dict(changes).get(place, word) for place, word in enumerate(WORDS))
    if error := error_from(source):
        assert not re.search(INSIDES, said(error))


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("for first second in [(1, 2)]:\n    pass", "`for first, second in"),
        ("lives = {'Ann': 3}\nfor name, left in lives:\n    pass", "`.items()`"),
        ("def score(self, state): return 0\nscore(1)", "only for a `def` inside a class"),
        ("def f(mark): return print(1, mark >= 2)\nf('X')", "`mark` is the text"),
        ("class N: total = 0\ndef f(node): return total\nf(N())", "`node.total`"),
    ],
)
def test_the_likeliest_meaning_is_offered(source, words):
    with pytest.raises((SyntaxError, ValueError, TypeError, NameError)) as caught:
        run_cell(source, {"__name__": "__main__"})
    assert words in said(caught.value)


def test_an_indent_fault_that_ipython_finds_is_placed_in_the_cell():
    from IPython.core.inputtransformer2 import TransformerManager

    raw_cell = "def f():\n    a = 1\nif a:\n        b = 2\n    return b"
    with pytest.raises(IndentationError) as caught:
        compile(TransformerManager().transform_cell(raw_cell), "<nowhere>", "exec")
    assert "before line 3" in said(caught.value)
