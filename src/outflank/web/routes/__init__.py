"""The HTTP and WebSocket interface. Each module has a `router`, and is listed here."""

from outflank.web.routes import games, records, server, table

ROUTERS = (server.router, games.router, table.router, records.router)
