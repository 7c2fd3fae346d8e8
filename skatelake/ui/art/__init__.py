"""How each cell is drawn. Plain functions from what is there to rows of segments."""
