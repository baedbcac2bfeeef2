"""Lists of teams as people keep them, and the workbooks that a concours exports."""
