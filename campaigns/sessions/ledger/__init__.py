"""Each character's XP, its corrections, and the sheet as each session left it."""
