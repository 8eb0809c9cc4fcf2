"""Rate limits. Discord publishes only the global one; the routes' are those that its headers commonly report."""

import math
import time
from collections import Counter

UNLIMITED = (1_000_000, 1.0)


class Throttle:
    def __init__(self, enabled):
        self.enabled = enabled
        self.limits = {
            "global": (50, 1.0),
            "create_message": (5, 5.0),
            "edit_message": (5, 5.0),
            "delete_message": (5, 1.0),
            "pin": (5, 5.0),
            "execute_webhook": (5, 2.0),
            "other": (50, 1.0),
        }
        """Requests and seconds, by the name of a route's handler."""
        self.refused = Counter()
        """The 429s given, by route or "global"."""
        self._windows = {}

    def admit(self, route, major):
        """The headers of the reply, and the body of a 429 if it is to be one."""
        now = time.monotonic()
        _, left, wait = self._take("global", None, now)
        if left < 0:
            return self._refuse("global", wait, {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"})
        limit, left, wait = self._take(route, major, now)
        headers = {
            "X-RateLimit-Bucket": route,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(left, 0)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": str(wait),
        }
        return self._refuse(route, wait, headers | {"X-RateLimit-Scope": "user"}) if left < 0 else (headers, None)

    def _take(self, name, major, now):
        limit, seconds = self.limits.get(name, self.limits["other"]) if self.enabled else UNLIMITED
        ends, used = self._windows.get((name, major), (now, 0))
        if now >= ends:
            ends, used = now + seconds, 0
        self._windows[name, major] = ends, used + self.enabled
        return limit, limit - used - 1, math.ceil((ends - now) * 1000) / 1000

    def _refuse(self, name, wait, headers):
        self.refused[name] += 1
        body = {"message": "You are being rate limited.", "retry_after": wait, "global": name == "global"}
        return headers | {"Retry-After": str(math.ceil(wait))}, body
