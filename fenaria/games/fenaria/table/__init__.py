"""The one screen that an evening is played on."""
