"""Actions, through which every write goes; the history that they leave; Undo and Redo."""
