"""The HTTP and WebSocket interface. Each module has a `router`, and is listed here."""

from outflank.web.routes import analysis, archive, games, learn, records, server, table

ROUTERS = tuple(
    module.router for module in (server, games, table, records, analysis, learn, archive)
)
