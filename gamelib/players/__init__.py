"""A player is a function (game, state) -> action. It may leave its reason in `.why`."""
