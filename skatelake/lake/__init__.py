"""Tiles, layouts, transition tables and random lakes. Needs numpy only."""
