"""What a device is called in its player's list: enough to tell a phone from a laptop, and no more."""

from __future__ import annotations

# Each browser also names those that it descends from, so the order matters.
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "CrOS": "Chromebook",
    "Linux": "Linux",
}
_BROWSERS = {
    "Edg": "Edge",
    "OPR": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}


def device_label(user_agent: str) -> str | None:
    found = (next((name for mark, name in names.items() if mark in user_agent), "") for names in (_SYSTEMS, _BROWSERS))
    return " · ".join(filter(None, found)) or None
