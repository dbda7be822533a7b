from characters.play.imperial.panels import on_sheet

__all__ = ["on_sheet"]
