"""Discord's refusals, with its own statuses and codes."""

_KNOWN = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10013: (404, "Unknown User"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30003: (400, "Maximum number of pins reached"),
    30007: (400, "Maximum number of webhooks reached"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50005: (403, "Cannot edit a message authored by another user"),
    50006: (400, "Cannot send an empty message"),
    50007: (403, "Cannot send messages to this user"),
    50008: (400, "Cannot send messages in a non-text channel"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50278: (403, "Cannot send messages to this user due to having no mutual guilds"),
    60003: (403, "Two factor is required for this operation"),
    160002: (400, "Cannot reply without permission to read message history"),
    160005: (403, "Thread is locked"),
    200000: (400, "Message was blocked by automatic moderation"),
    220001: (400, "Webhooks posted to forum channels must have a thread_name or thread_id"),
}


class Refusal(Exception):
    def __init__(self, code=0, detail="", status=None):
        known_status, message = _KNOWN.get(code, (500, "Error"))
        self.code, self.status = code, status or known_status
        super().__init__(f"{message}: {detail}" if detail else message)


class Impossible(AssertionError):
    """The test asked for something that Discord's client would not let a user do."""


class Unanswered(AssertionError):
    """The user was left with "The application did not respond", or with "thinking…"."""


def need(holds, code, detail=""):
    if not holds:
        raise Refusal(code, detail)


def allow(holds, why):
    if not holds:
        raise Impossible(why)
