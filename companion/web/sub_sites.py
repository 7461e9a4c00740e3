"""The same routes under many paths that come and go, each with services of its own.

aiohttp's sub-applications are fixed once it has started, and each has a router. These share one.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from aiohttp import web

from .routing import Route

SITE_ID = "site"  # its name in a request's `match_info`

# Given a site's id and the server's own application, it gives one that holds the site's services.
FindSite = Callable[[str, web.Application], web.Application | None]


class SubSites:
    def __init__(self, path: str, routes: Iterable[Route], find: FindSite, missing: Route) -> None:
        """Each is at `path/ID`. `missing` answers for all under `path` that none of them has."""
        self._find, self._missing = find, missing
        self._routes = [replace(e, path=f"{path}/{{{SITE_ID}}}{e.path}") for e in routes]

    def add_to(self, app: web.Application) -> None:
        for route in self._routes:
            resource = _SiteResource(route.path, lambda site_id: self._find(site_id, app))
            resource.add_route(route.method, route.serve)
            app.router.register_resource(resource)
        app.router.add_route("*", self._missing.path, self._missing.serve)


class _SiteResource(web.DynamicResource):
    def __init__(self, path: str, find: Callable[[str], web.Application | None]) -> None:
        super().__init__(path)
        self._find = find

    async def resolve(
        self, request: web.Request
    ) -> tuple[web.UrlMappingMatchInfo | None, set[str]]:
        found, methods = await super().resolve(request)
        if found is None or (site := self._find(found[SITE_ID])) is None:
            return None, set()
        found.add_app(site)  # which makes it the handler's `request.app`
        return found, methods
