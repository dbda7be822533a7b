"""What the benchmark holds its figures against."""

# Times the floor, by job and size.
HEADLINES = {
    ("Open a sheet", "usual"): 2.5,
    ("Open a sheet, first after a change", "usual"): 2.5,
    ("Open a sheet, first after a wound", "usual"): 2.5,
    ("Change a value", "usual"): 3.5,
    ("Party page", "usual"): 3,
    ("Party page", "large"): 6,
    ("Party page, first after a change", "usual"): 3,
    ("Party page, first after a change", "large"): 6,
    ("Open a page of the world", "usual"): 4,
    ("Open a page of the world", "large"): 4,
    ("Open a page of the world, first after a change", "usual"): 4,
    ("Open a page of the world, first after a change", "large"): 4,
    **{
        (f"Open a page, first after {what}", size): 4
        for what in ("a move", "another is written", "a change of seats")
        for size in ("usual", "large")
    },
    ("Award XP to six", "usual"): 8,
    ("Search, a rare word", "large"): 8,
    ("Search, a word on every page", "large"): 8,
    ("Search, three beginnings", "large"): 8,
}
IMPERIAL = 1.25  # times those
HOMEBREW = 1.3  # times the plain job
MEMORY_MB = 250
# Other tables' longest wait, beside the largest import.
READ_SECONDS, TAP_SECONDS = 0.5, 2
# A phone: round trips, and what a sheet loads.
FIRST_PAINT, SWITCH, ROLL = 4, 0.5, 1.2
FILES, FILES_KB = 3, 60
# Twenty busy tables: percent of a core, and kilobytes a minute for each phone.
CORE, PHONE_KB = 50, 60


def of_job(name, world):
    target = world and HEADLINES.get((name, world.size.name))
    return target * IMPERIAL if target and world.system == "imperial" else target


def judged(figure, target, places=1):
    """The figure, with its target if it has one."""
    if target is None:
        return f"{figure:.{places}f}"
    return f"{figure:.{places}f} ({'within' if figure <= target else 'MISSES'} {target})"
