"""Who sits at the table, what each may do, and what each is told."""
