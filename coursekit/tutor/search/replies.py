"""What a learner is told about each mistake in a search function.

A label and the statements in a nudge say only what the probes saw. A guess is a question.
"""

from dataclasses import replace

from coursekit.tutor.report import Mistake

# The score is wrong
WRONG_VALUE = Mistake(
    "wrong-value",
    "the score is wrong",
    "Work out the marked node by hand. Then follow your code there, line by line, or `print` "
    "each score that it gets and the one that it keeps.",
    vague=True,
)
NO_ALTERNATION = Mistake(
    "no-alternation",
    "both players choose the same way",
    "The agent wants the highest score, and the opponent wants the lowest. Follow your code at "
    "the marked node. Which score does it keep there, and what made it choose that one?",
)
SOME_TURNS = replace(NO_ALTERNATION, label="a player picks their worst score")
SWAPPED = Mistake(
    "swapped-players",
    "the players are the wrong way round",
    "Each player picks the score that the other one wants. Which of them should pick the highest?",
)
STUCK = (
    "It gives this same answer whatever the scores are. What does the best score start as? Is "
    "the comparison the right way round for this player, and is the better score stored with `=`?"
)
AGENT_FIRST = Mistake(
    "wrong-value",
    "it goes wrong when the opponent moves first",
    "A search can start on either player's turn. Ask `game.player(state)`.",
)
START_VALUE = Mistake(
    "start-value",
    "it returns a value that no move gave",
    "Where does the value that it returns come from? Look at what you `return`. If that is a best "
    "score so far, look at how it starts: every real score must be able to match or beat it.",
)
EARLY_RETURN = Mistake(
    "early-return",
    "it does not try every move",
    "It answers while there are moves left that matter. Does the loop go through all of "
    "`game.actions(state)`? Does a `return` or a `break` inside it run too soon?",
)
KEEPS_LAST = Mistake(
    "wrong-value",
    "it keeps the last score, not the best",
    "Is each new score compared with the best so far, inside the loop? And is the best so far "
    "started only once, above the loop?",
)
KEEPS_FIRST = Mistake(
    "wrong-value",
    "it keeps the first score, not the best",
    "It looks at the later moves, but a better one never takes over. Can the test that compares "
    "the scores ever be true, and is the new score stored with `=` when it is?",
)
LEAF_VALUE = Mistake(
    "wrong-value",
    "a finished game gets the wrong score",
    "The score of a finished game comes from `game.utility(state)`. What does your code return "
    "when `game.is_end(state)` is true?",
)
SIGN = Mistake(
    "sign",
    "a score has the wrong sign",
    "Here every score is the agent's, whoever is to move, just as `game.utility` gives it. Look "
    "for a minus sign or a `*` that turns a score round.",
)
NO_MOVES_TRIED = Mistake(
    "wrong-value",
    "it stops before the game is over",
    "The game is not over at the marked node, yet no move is searched there. Which test lets "
    "your code answer so soon?",
)
DEPTH_LIMIT = replace(
    NO_MOVES_TRIED,
    nudge="`{0}={1}` is a limit on its depth: with `{0}=1000`, it gets this game right. This "
    "exercise has no depth limit, so take the limit out, and stop only at `game.is_end(state)`.",
)
LEAF_RETURN = Mistake(
    "missing-return",
    "the base case does not return",
    "It reads the score of a finished game, and then carries on. It should `return` there.",
)
NO_BASE_CASE = Mistake(
    "runaway",
    "it has no base case",
    "It never reads the score of a finished game. Start with `if game.is_end(state):`, and use "
    "`game.utility(state)` in what you return there.",
)
GLOBAL_GAME = Mistake(
    "wrong-value",
    "it uses another game",
    "It uses `{0}`, a global game from outside the function. Use the game that it is given.",
)
NEVER_ASKS = Mistake(
    "wrong-value",
    "it answers without asking the game",
    "The answer must come from the game. Start by asking `game.is_end(state)`.",
)
OLD_TABLE = Mistake(
    "wrong-value",
    "it remembers scores from another game",
    "It gets this game right once its table is emptied. Start each search with a new table, and "
    "use the whole `state` as the key.",
)
OTHER_ORDER = Mistake(
    "crash",
    "its arguments are in the other order",
    "It expects the state first, but it is given the game first. Write `(game, state)` in the "
    "`def` line, and in each call that it makes to itself.",
)

# Alpha, beta and tables
WINDOW = Mistake(
    "window",
    "alpha and beta go wrong",
    "Only the agent raises `alpha`, and only the opponent lowers `beta`. Check who changes "
    "which, the order in which the next call gets them, and that it cuts when `alpha >= beta`.",
)
BACKWARDS_CUT = Mistake(
    "window",
    "it cuts at the wrong times",
    "It stops while there is still room between `alpha` and `beta`, and goes on when there is "
    "none. It should stop when `alpha >= beta`.",
)
NARROW_START = Mistake(
    "start-value",
    "alpha and beta start too close together",
    "At the start nothing is known, so begin with `alpha` at `-math.inf` and `beta` at `math.inf`.",
)
NO_PRUNING = Mistake(
    "no-pruning",
    "right score, but it misses a cut",
    "Are `alpha` and `beta` updated after each move, handed down to the next call, and used to "
    "leave the loop, on both players' turns?",
)
STALE_TABLE = Mistake(
    "stale-table",
    "the table stores a bound as if it were exact",
    "Two lines of play reach this position. The first visit was cut short, so its score was "
    "only a bound. Trust a score as exact only if it is strictly inside the window that its call "
    "was given: not on an edge, and not past one.",
)
WRONG_FROM_TABLE = Mistake(
    "wrong-value",
    "it goes wrong on a position that it has met before",
    "Two lines of play reach this position. Look at what is stored in the table on the first "
    "visit, and at what is returned on the second. Both must be that position's answer.",
)

# What it returns
MISSING_RETURN = Mistake(
    "missing-return",
    "a call returns `None`",
    "A function that reaches its end with no `return` gives `None`. Follow the marked node "
    "through your code: which `return` should it meet?",
)
RETURNS_NONE = replace(
    MISSING_RETURN, nudge="Line {0}, `{1}`, gives back `None`. What should it give back there?"
)
RETURN_SHAPE = Mistake(
    "return-shape",
    "the answers are not all the same shape",
    "Every `return` must give the same shape, at a finished game too: always a score, or always "
    "`action, score`.",
)
PAIR_AS_SCORE = Mistake(
    "return-shape",
    "a whole pair is used as a score",
    "Each call gives back two things. Take them apart with `reply, score = ...`, and then use "
    "only `score`.",
)
NOT_A_SCORE = Mistake(
    "return-shape",
    "what it returns is not a score",
    "A score is a number. Follow your code at the marked node, and see where this value comes "
    "from.",
)
ONLY_A_SCORE = Mistake(
    "return-shape",
    "it returns a score with no action",
    "This exercise needs both. Use `return best_action, best`, with `None` for the action at a "
    "finished game.",
)
ONLY_AN_ACTION = Mistake(
    "return-shape",
    "it returns an action with no score",
    "The call above needs the score. What is that action worth?",
)
BACKWARDS_PAIR = Mistake(
    "return-shape",
    "the score and the action are in the other order",
    "Put the action first and the score second, in every `return`, and where you unpack them.",
)
BACKWARDS_LEAF = replace(
    BACKWARDS_PAIR,
    nudge="At a finished game it returns the score first and `None` second. A pair is always "
    "`action, score`, so `None` comes first.",
)

# The action is wrong
NO_ACTION = Mistake(
    "no-action",
    "no move is chosen when every move loses",
    "A player who is losing must still move. Can any score beat the one that you start with? "
    "Keep a move too when none has been kept yet.",
)
NONE_FOR_ACTION = Mistake(
    "wrong-action",
    "it gives `None` as its move",
    "Is the action stored along with the best score? It must be this loop's own action. The one "
    "that comes back from the next call is the other player's reply, so give that another name.",
)
CHILDS_PAIR = Mistake(
    "wrong-action",
    "it hands back the child's pair",
    "The action in that pair is the other player's reply. Take only the score from it, and "
    "return that with this node's own action.",
)
WRONG_ACTION = Mistake(
    "wrong-action",
    "right score, wrong move",
    "Keep the action at the same moment as its score. Is it this node's action, and not the "
    "child's or just the last one tried?",
)
BOUND_TIE = Mistake(
    "bound-tie",
    "a bound is taken for a tie",
    "A branch that was cut returns only a bound: the truth may be worse. Should a score that "
    "merely equals the best replace it?",
)

# In negamax every node maximises, so some advice is different.
_OWN_BEST = (
    "In negamax, each player turns the child's score round with a minus, and then keeps the "
    "highest. Does your code do both, in that order, at the marked node?"
)
FOR_NEGAMAX = {
    NO_ALTERNATION.nudge: _OWN_BEST,
    SWAPPED.nudge: _OWN_BEST,
    SIGN.nudge: "In negamax every call answers for the player to move, but `game.utility` is the "
    "agent's score, and a child's score is the other player's. Which does your code not turn "
    "round properly at the marked node?",
    LEAF_VALUE.nudge: "In negamax, a finished game is worth `game.utility(state)` to the agent, "
    "and minus that to the opponent. What does your code return when the game is over?",
    WINDOW.nudge: "The child sees every score the other way round. What must happen to both ends "
    "of the window on the way down? Only `alpha` is ever raised, and it cuts when `alpha >= beta`.",
    NO_PRUNING.nudge: "Is `alpha` raised after each move, is the flipped window handed down, and "
    "does the loop stop when `alpha >= beta`?",
}
