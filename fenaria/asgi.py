"""Django runs as WSGI in a few threads. The event loop holds streams, uploads and downloads."""

from fenaria import wsgi  # sets Django up, which the imports below need

# isort: split
from campaigns.live.presence import announce_presence
from campaigns.live.relay import relay_nudges
from campaigns.live.streams import Streams
from campaigns.quota import review_usage
from fenaria.calendars.reminders import send_what_is_due
from fenaria.discord.delivery import post_what_is_due
from fenaria.hosting import sqlite
from fenaria.hosting.background import every, with_background_tasks
from fenaria.hosting.bodies import WholeBodies
from fenaria.hosting.cleanup import clean_up
from fenaria.hosting.downloads import buffer_downloads
from fenaria.hosting.limits import HOUR, MINUTE
from fenaria.hosting.rate_limits import drop_future_counts
from fenaria.hosting.stopping import end_streams_on_exit
from fenaria.hosting.threads import ThreadPools
from fenaria.patches import patch_table

TASKS = {
    "relay": relay_nudges,
    "presence": every(2, announce_presence),
    "discord": every(2, post_what_is_due),
    "reminders": every(MINUTE, send_what_is_due, first=5),
    "checkpoint": every(1, sqlite.checkpoint),
    "rate limits": every(MINUTE, drop_future_counts),
    "quota": every(5 * MINUTE, review_usage),
    "clean-up": every(6 * HOUR, clean_up, first=MINUTE),
}

requests = Streams(WholeBodies(buffer_downloads(ThreadPools(wsgi.application))), patch_table)
application = end_streams_on_exit(with_background_tasks(requests, TASKS))
