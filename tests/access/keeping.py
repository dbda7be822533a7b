ROUTES = {
    "print_sheet": "spectator",
    "print_party": "spectator",
    "print_blank": "spectator",
    "print_library": "spectator",
}
