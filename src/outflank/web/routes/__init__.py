"""The HTTP and WebSocket interface. Each module has a `router`, and is listed here."""

from outflank.web.routes import archive, games, learn, records, server, table

ROUTERS = (server.router, games.router, table.router, records.router, learn.router, archive.router)
