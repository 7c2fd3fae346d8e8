"""Widgets draw the state they are handed and post messages. They never train."""
