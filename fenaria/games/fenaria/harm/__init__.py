"""Damage, healing, Vitality tests and conditions, in a fight or out of one."""
