"""Universal VTT maps, whose walls are lines between cells."""
