"""What every app shares: base forms, wording, prose and responses."""
