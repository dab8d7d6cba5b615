"""From whatever a person writes to an order.

`line` tries the command language first. `sentence` then takes a sentence through these steps:

    words, terms     each word gets a meaning, from the `lexicon` or from the game's `names`
    patterns         `grammar.toml` passes over what is flavour, and refuses what is no order
    cutting, acts    the terms are cut into clauses, with one deed each
    subjects         each clause gets those who act
    joining          a deed that only leads up to the next becomes part of it
    grid, war        each clause becomes a command, by its `parameters` where nothing more is needed
    passed           a weapon, a hint or a denial that was passed over must agree with the commands

Every word must find a role on the way, or the whole line is refused.
"""
