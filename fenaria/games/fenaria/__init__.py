"""Fenária RPG: its builder, level-ups, rolls, harm, fights, calculator and demo."""
