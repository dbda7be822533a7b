from rules.belongings import Belongings, Item

__all__ = ["Belongings", "Item"]
