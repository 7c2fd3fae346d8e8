"""Everything read from or written to disk: maps, saved runs, tables and figures."""
