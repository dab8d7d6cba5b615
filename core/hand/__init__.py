"""The GM's hand: changes to the board that ask for no turn and no roll."""
