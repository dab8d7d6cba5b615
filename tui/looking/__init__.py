"""Where and when one viewer is looking: his panes and cursor, the action, the pings, the past and what lies ahead."""
