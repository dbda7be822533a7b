"""Django runs as WSGI in a few threads; only the live streams are held by the event loop."""

from a2wsgi import WSGIMiddleware

from campaigns.live.streams import Streams
from fenaria import wsgi

THREADS = 8

application = Streams(WSGIMiddleware(wsgi.application, workers=THREADS))  # type: ignore[arg-type]
