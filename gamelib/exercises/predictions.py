"""predict: questions to answer before the lesson shows you, with a reply to every choice."""

from gamelib.game import GameError, brief
from gamelib.widgets.questions import Question

# Each is (question, {choice: reply}). A star marks the right choice, and is not shown.
QUESTIONS = {
    "run_a_cell": ("Which keys run a cell?", {
        "Enter": "Enter alone starts a new line.",
        "*Shift + Enter": "Yes. And your buttons work.",
    }),
    "going_first": ("Does going first always help?", {
        "Yes, always": "Try starting from 2. Both of your moves give 1, and then what?",
        "No, it never matters": "From 1, whoever goes first wins at once.",
        "*It depends on the number": "From 1 the first player wins. From 2 they lose, whatever they do.",
    }),
    "poker": ("Two people play poker for chips, with hidden cards. Is that zero-sum?", {
        "*Yes": "Every chip that one wins, the other loses. Hiding cards is a separate matter.",
        "No, because cards are hidden": "Zero-sum is only about the scores. Where do the winner's chips come from?",
        "No, because of luck": "Luck picks the winner, but the loser still pays exactly what the winner gets.",
    }),
    "enough_to_know": ("You walk in on a halving game. The number is 1. Who will win?", {
        "The agent": "Only if it is the agent's turn. Were you told that?",
        "The opponent": "Only if it is the opponent's turn. Were you told that?",
        "*I cannot tell": "You also need to know whose turn it is. The number is only half the story.",
    }),
    "whose_utility": ("The opponent moves to 0 and wins. What is the utility?", {
        "+∞": "It is good for whoever moved, but utility is always the agent's score.",
        "*−∞": "Utility is always the agent's score, and the agent has lost.",
        "0": "The number is 0, but a utility of 0 would mean a draw.",
    }),
    "full_board": ("You hear that another game filled all nine squares. What was its result?", {
        "A draw": "The ninth mark might have completed a line.",
        "X won": "Perhaps, but a board can fill up with no line at all.",
        "*A draw, or X won": "X makes the ninth move, and it may complete a line. Look for a winner first.",
    }),
    "shared_board": ("What will print(before) show?", {
        "Nine dots": "That would need a copy. after = before gives one list a second name.",
        "*An X in the middle": "There is only one list, with two names. The old board is gone.",
        "An error": "Python allows it without a word. That is what makes it dangerous.",
    }),
    "possible_boards": ("How many of those fillings can occur in a real game?", {
        "Nearly all": "Think of nine X's, or of two winners. Most fillings are like that.",
        "*About a quarter": "Most fillings have too many of one mark. Now count them exactly.",
        "About one in a hundred": "More than that: there are 252 boards with just three marks.",
    }),
    "beats_random": ("The rules crush a random player. Can they ever lose?", {
        "No, they are perfect": "A random player seldom finds a trap. That does not mean there is none.",
        "*Perhaps: that test cannot tell us": "To be sure, we must try every reply, not a random few.",
    }),
    "how_many_games": ("How many different games of tic-tac-toe can be played?", {
        "About 5,000": "That is about the number of positions. Many games pass through each.",
        "*About 250,000": "You will count them exactly in this lesson.",
        "Exactly 362,880": "That is 9 × 8 × 7 × ... × 1, but many games stop before the board is full.",
    }),
    "games_or_positions": ("X plays 1, O plays 5, X plays 9. Or X plays 9, O plays 5, X plays 1. That is...", {
        "One node, one position": "The moves came in another order, so they are on different branches.",
        "*Two nodes, one position": "A node is a whole history. A position is only where it leads.",
        "Two nodes, two positions": "Draw both boards. Can you tell them apart?",
    }),
    "biggest_leaf": ("You are the agent, and want the highest score. Which move do you make?", {
        "*Move 1": "The worst that can happen there is 3. In the others it is 2.",
        "Move 2": "The opponent picks next, and will give you the 2.",
        "Move 3": "The 14 is tempting, but the opponent picks next, and will give you the 2.",
    }),
    "value_or_move": ("Your function says that a tree is worth 3. Which move should the agent play?", {
        "Move 3": "The 3 is a score, not a move. In the tree of boxes, move 3 leads to a score of 2.",
        "*The 3 does not say": "It tells us how the game will end, but not how to get there.",
    }),
    "skipped_win": ("X can win at once on square 9, but minimax plays 2. Is it broken?", {
        "Yes, it missed the win": "Look at square 2. Can O stop both of the threats that it leaves?",
        "*No, 2 wins as well": "Both moves are worth +∞, and minimax keeps the first. Nobody told it to hurry.",
    }),
    "hidden_leaves": ("Imagine that one branch is worth 3 to you. In the next, the opponent chooses, and its first leaf is 2. Must you look at its other leaves?", {
        "Yes, one might be huge": "Suppose it is 1,000. The opponent chooses there, and takes the 2.",
        "Yes, one might be tiny": "Then that branch is even worse for you, and you still take the 3.",
        "*No": "That branch is worth 2 at most. You already have 3, so you will never go there.",
    }),
    "approximate": ("Alpha-beta skips part of the tree. Can its value for the root differ from minimax's?", {
        "Yes, a little": "It skips only what it has proved cannot matter. It never guesses.",
        "Yes, with a bad move order": "A bad order makes it slower, but never wrong.",
        "*Never": "The root's value is exactly the same. Only the work changes.",
    }),
    "bound": ("The middle node returned 2 after a cut. What is it really worth?", {
        "Exactly 2": "It happens to be, here. But the search never saw the other leaves. What if one were -50?",
        "*2 or less": "An unread leaf could be lower, and the opponent would take it.",
        "2 or more": "The opponent chooses there, and would never take more than 2.",
    }),
    "whose_score": ("It is O's turn, and O can force a win. What is the position worth to the player to move?", {
        "*+∞": "The player to move is O, and O wins. To the agent, X, the same position is worth −∞.",
        "−∞": "That is its worth to X, the agent. But X is not the player to move.",
        "0": "0 would be a draw, for both players.",
    }),
    "how_many_states": ("The halving tree from 50 has 19,655 nodes. About how many different states are in it?", {
        "*Fewer than 100": "There are only 51 numbers and 2 players. All the rest is repetition.",
        "About 2,000": "A state is (player, number). How many numbers can come up?",
        "About 19,000": "A state is (player, number). How many numbers can come up?",
    }),
    "cached_bound": ("Alpha-beta cuts a node short and returns 2. May the table store 2 as its value?", {
        "Yes": "After a cut, 2 is only a bound. A later visit might need the true value.",
        "*No": "It is only a bound. Store it as a bound, or do not store it.",
    }),
    "solve_it": ("Minimax solves tic-tac-toe in about a second. How long would Connect Four take?", {
        "An hour": "Every two extra plies multiply the work by about 49.",
        "A year": "That gets you only about 16 plies deep, and a game can last 42.",
        "*Far longer than a lifetime": "So we must stop early, and guess.",
    }),
    "heuristic_proof": ("At depth 3, the search says that O is doing fine. Is O safe?", {
        "Yes": "Only for three plies. Anything can be waiting just behind them.",
        "*Not for certain": "A finite score is a guess. Only +∞ or −∞ is a proof.",
    }),
    "careless": ("The opponent moves at random, and you will play many times. Which move earns most?", {
        "*Move 1": "It wins 100 half of the time, so it averages 50. Minimax never sees that.",
        "Move 2": "That is minimax's choice, and it averages 1.5. But this opponent is not trying to hurt you.",
    }),
    "tree_shape": ("What shape will the Monte Carlo tree grow into?", {
        "Even, like minimax's": "It goes back more often to the moves that have done well.",
        "*Lopsided": "Promising moves get more visits, so the tree is deeper there.",
        "One long line": "The bonus for little-tried moves keeps it looking at the others too.",
    }),
    "hexapawn": ("Who wins Hexapawn if both sides play their best?", {
        "X, who starts": "Try each first move with the coach on.",
        "*O, who goes second": "Every first move loses. The solver will confirm it.",
        "It is a draw": "Hexapawn has no draws: a player with no move loses.",
    }),
    "new_ai": ("How much of minimax must change for it to play a brand-new game?", {
        "*None of it": "It only ever calls the six methods. New rules need no new player.",
        "The scoring": "The scoring is in the game's utility method, not in minimax.",
        "Most of it": "Look back at your minimax. Does it mention squares, or numbers, or pawns?",
    }),
}  # fmt: skip


def predict(name: str) -> Question:
    """Show one of the course's questions."""
    if str(name) not in QUESTIONS:
        raise GameError(f'There is no question called {brief(name)}. Try predict("going_first").')
    question, replies = QUESTIONS[name]
    right = next(choice for choice in replies if choice.startswith("*"))
    shown = {choice.lstrip("*"): reply for choice, reply in replies.items()}
    return Question(question, shown, right.lstrip("*"))
