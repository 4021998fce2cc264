"""What a learner is told about each mistake in a search function.

A label says only what the probes saw. A nudge gives the one rule that this breaks.
"""

from dataclasses import replace

from coursekit.tutor.report import Mistake

# The score is wrong
WRONG_VALUE = Mistake(
    "wrong-value",
    "the score is wrong",
    "Print each score that your code gets at that node, and the one that it keeps.",
    vague=True,
)
_SIDES = "Keep the highest score when `game.player(state)` is `AGENT`, and the lowest when not."
NO_ALTERNATION = Mistake("no-alternation", "both players choose the same way", _SIDES)
SOME_TURNS = replace(NO_ALTERNATION, label="a player picks their worst score")
SWAPPED = Mistake("swapped-players", "the players are the wrong way round", _SIDES)
AGENT_FIRST = Mistake("wrong-value", "it goes wrong when the opponent moves first", _SIDES)
TURN_FLAG = replace(
    AGENT_FIRST,
    nudge="Later cells give it only `game` and `state`, so `{0}` starts as `{1}` on either turn. "
    "Ask `game.player(state)` instead.",
)
STUCK = Mistake(
    "no-alternation",
    "the best score never changes",
    "Each time that a score is better for the player to move, it must be stored as the best.",
)
START_VALUE = Mistake(
    "start-value",
    "it returns a value that no move gave",
    "Return just the best score of a move. A best so far starts at `-math.inf` for a highest, and "
    "at `math.inf` for a lowest.",
)
EARLY_RETURN = Mistake(
    "early-return", "it does not try every move", "Every move needs a score before you return."
)
KEEPS_LAST = Mistake(
    "wrong-value",
    "it keeps the last score, not the best",
    "Start the best so far once, above the loop, and compare each new score with it.",
)
KEEPS_FIRST = replace(STUCK, name="wrong-value", label="it keeps the first score, not the best")
_AT_THE_END = "When `game.is_end(state)` is true, return `game.utility(state)`."
LEAF_VALUE = Mistake("wrong-value", "a finished game gets the wrong score", _AT_THE_END)
LEAF_RETURN = Mistake(
    "missing-return",
    "the base case does not return",
    "It reads the score of a finished game, and then carries on. It should `return` there.",
)
NO_BASE_CASE = Mistake(
    "runaway",
    "it has no base case",
    "It never reads the score of a finished game. Start with `if game.is_end(state):`.",
)
SIGN = Mistake(
    "sign",
    "a score has the wrong sign",
    "Here the result must be the agent's score, whoever is to move. Check each minus sign.",
)
NO_MOVES_TRIED = Mistake(
    "wrong-value",
    "it stops before the game is over",
    "No move is searched there. Answer at once only when `game.is_end(state)` is true.",
)
NEVER_ASKS = Mistake(
    "wrong-value",
    "it answers without asking the game",
    "The answer must come from the game that it is given. Start by asking `game.is_end(state)`.",
)

# Alpha, beta and tables
WINDOW = Mistake(
    "window",
    "alpha and beta go wrong",
    "Only the agent raises `alpha`, and only the opponent lowers `beta`. Each call gets both, in "
    "that order.",
)
NARROW_START = Mistake(
    "start-value",
    "alpha and beta start too close together",
    "At the start nothing is known, so begin with `alpha` at `-math.inf` and `beta` at `math.inf`.",
)
NO_PRUNING = Mistake(
    "no-pruning",
    "right score, but it misses a cut",
    "Hand `alpha` and `beta` down to each call, and leave the loop when `alpha >= beta`.",
)
KEEP_UP = "This function must update it after each move, and give it to the next call."
KEEP_TURNING = "Think about whose window it is, and what that player is already sure of."
NO_BREAK = "`{0} >= {1}` is already true just before, so leave the loop there."
STALE_TABLE = Mistake(
    "stale-table",
    "the table stores a bound as if it were exact",
    "The first visit to this position was cut short. Store a score only if it is strictly between "
    "the `alpha` and `beta` that its call was given.",
)
WRONG_FROM_TABLE = Mistake(
    "wrong-value",
    "it goes wrong on a position that it has met before",
    "Store each state's own value under it, and return just that on a second visit.",
)

# What it returns
MISSING_RETURN = Mistake(
    "missing-return",
    "a call returns `None`",
    "Every way through the function must end with `return` and a score.",
)
RETURN_SHAPE = Mistake(
    "return-shape",
    "the answers are not all the same shape",
    "Every `return` must give the same shape: always a score, or always `action, score`.",
)
MIXED_UP = Mistake("return-shape", "a pair and a single value are mixed up")
PAIR_AS_SCORE = Mistake(
    "return-shape",
    "a whole pair is used as a score",
    "Each call gives back two things. Take them apart with `reply, score = ...`.",
)
NOT_A_SCORE = Mistake(
    "return-shape",
    "what it returns is not a score",
    "Each call must return one number, and not a state. A child's score comes from another call.",
)
ONLY_A_SCORE = Mistake(
    "return-shape",
    "it returns a score with no action",
    "Return `best_action, best`, with `None` for the action at a finished game.",
)
ONLY_AN_ACTION = Mistake(
    "return-shape", "it returns an action with no score", "Return what that action is worth."
)
BACKWARDS_PAIR = Mistake(
    "return-shape",
    "the score and the action are in the other order",
    "Put the action first and the score second, in every `return`, and where you unpack them.",
)

# The action is wrong
NO_ACTION = Mistake(
    "no-action",
    "no move is chosen when every move loses",
    "A player who is losing must still move. Keep a move too when none has been kept yet.",
)
_OWN_ACTION = "Store this loop's own action, at the same moment as its score."
NONE_FOR_ACTION = Mistake("wrong-action", "it gives `None` as its move", _OWN_ACTION)
WRONG_ACTION = Mistake("wrong-action", "right score, wrong move", _OWN_ACTION)
BOUND_TIE = Mistake(
    "bound-tie",
    "a bound is taken for a tie",
    "A branch that was cut may be worse than its score. Change the move only for a better score.",
)

# In negamax every node maximises, so some rules are different.
_OWN_BEST = "First negate each child's score. Then keep the highest."
_OWN_END = "A finished game is worth its utility to the agent, and minus that to the opponent."
FOR_NEGAMAX = {
    mistake: replace(mistake, nudge=nudge)
    for mistake, nudge in {
        WRONG_VALUE: _OWN_BEST,
        NO_ALTERNATION: _OWN_BEST,
        SOME_TURNS: _OWN_BEST,
        SWAPPED: _OWN_BEST,
        AGENT_FIRST: _OWN_END,
        LEAF_VALUE: _OWN_END,
        SIGN: "A child's score is the other player's. A utility is the agent's. Return yours.",
        WINDOW: "Both players change only `alpha`. A child needs the window from its own side.",
    }.items()
}
