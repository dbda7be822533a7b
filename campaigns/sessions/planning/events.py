"""What history says of dates. The inbox and Discord choose among these."""

from campaigns.journal.events import EventKind

PLANNED = EventKind("sessions.planned", "A session is planned for {when}")
OFFERED = EventKind("sessions.offered", "Which date suits you? A vote is open")
CHOSEN = EventKind("sessions.chosen", "The vote is settled: we play on {when}")
CHANGED = EventKind("sessions.changed", "The session on {when} has new details")
MOVED = EventKind("sessions.moved", "A session was moved to {when}")
CALLED_OFF = EventKind("sessions.called_off", "The session on {when} is called off")
SERIES_CALLED_OFF = EventKind("sessions.series_called_off", "From {when}, the series is called off")
VOTE_CALLED_OFF = EventKind("sessions.vote_called_off", "The vote on a date is called off")
REMINDER = EventKind("sessions.reminder", "Reminder: we play on {when}")
ANNOUNCEMENTS = tuple(
    kind.key
    for kind in (
        *(PLANNED, OFFERED, CHOSEN, CHANGED, MOVED),
        *(CALLED_OFF, SERIES_CALLED_OFF, VOTE_CALLED_OFF),
    )
)
ANSWERED = {
    "yes": EventKind("sessions.can_come", "{name} can come on {when}"),
    "maybe": EventKind("sessions.might_come", "{name} might come on {when}"),
    "no": EventKind("sessions.cannot_come", "{name} cannot come on {when}"),
}
