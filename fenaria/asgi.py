"""Django runs as WSGI in a few threads. The event loop holds live streams and arriving bodies."""

from a2wsgi import WSGIMiddleware

from campaigns.live.streams import Streams
from fenaria import wsgi  # sets Django up, which the imports below need
from fenaria.discord.delivery import keep_posting
from fenaria.hosting.bodies import WholeBodies
from fenaria.hosting.clearing import keep_clearing
from fenaria.hosting.stopping import ending_streams_on_exit

THREADS = 8

pages = WholeBodies(WSGIMiddleware(wsgi.application, workers=THREADS))  # type: ignore[arg-type]
application = ending_streams_on_exit(Streams(pages, alongside=[keep_clearing, keep_posting]))
