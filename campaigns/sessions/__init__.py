"""The evenings played."""
