"""Where and when one viewer is looking: his cursor, the action, the pings and the past."""
