"""The judge of a list of rules, by what the player that follows them may do."""

import math
from collections.abc import Callable
from typing import Any

from coursekit.matches import Forfeit, Match, shortest_defeat
from coursekit.tutor.judges.calls import call
from coursekit.tutor.report import Judge, Report
from coursekit.views.playing.bots import Bot
from gamelib.game import Game
from gamelib.players.decision_list import RulePlayer, rule_player


class RuleBot(Bot):
    """The player that follows some rules, under guard."""

    def __init__(self, rules: Any, game: Game) -> None:
        player = call(rule_player, rules)
        super().__init__(player, game)
        self.rules = player.rules

    def defeat(self, side: int) -> Match | None:
        """The shortest game that it can lose on this side, if there is one."""
        match = shortest_defeat(self.game, side, self.options, math.inf)
        if match is not None and match.forfeit:
            raise Forfeit(match.forfeit)
        return match

    def following(self, rules: Any) -> "RuleBot":
        """A bot for the same game, with other rules."""
        return RuleBot(rules, self.game)


def rule_list(game: Game, judge: Callable[[RuleBot], Report]) -> Judge:
    """A judge of a list of rules, from a judge of the bot that follows them."""

    def judge_rules(rules: Any) -> Report:
        if isinstance(rules, RulePlayer):
            rules = rules.rules
        try:
            return judge(RuleBot(rules, game))
        except Forfeit as forfeit:
            return Report("crash", "a rule does not work", str(forfeit))

    return judge_rules
