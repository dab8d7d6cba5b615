"""The rosters of squads and of figures, and the table that both are set out in."""
