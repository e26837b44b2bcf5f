"""The HTML pages: the group's, a player's own and an audit's."""
