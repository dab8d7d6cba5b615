"""From a skirmish of the war to a battle on the grid, and back (W16, G41)."""

from core.zoom.back import back_to_the_war, drop_generated_map, fate_changed

__all__ = ["back_to_the_war", "drop_generated_map", "fate_changed"]
