"""Django runs as WSGI in a few threads. The event loop holds streams, uploads and downloads."""

from a2wsgi import WSGIMiddleware

from campaigns.live.streams import Streams
from fenaria import wsgi
from fenaria.discord.delivery import keep_posting
from fenaria.hosting.bodies import WholeBodies
from fenaria.hosting.cleanup import keep_clearing
from fenaria.hosting.downloads import setting_downloads_aside
from fenaria.hosting.stopping import ending_streams_on_exit

THREADS = 8

threads = WSGIMiddleware(wsgi.application, workers=THREADS)  # type: ignore[arg-type]
pages = WholeBodies(setting_downloads_aside(threads))  # type: ignore[arg-type]
application = ending_streams_on_exit(Streams(pages, alongside=[keep_clearing, keep_posting]))
