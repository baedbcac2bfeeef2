"""The limits that hold in a browser. A server has the same, unless its operator sets others."""

BODY_BYTES = 65_536
RECORD_BYTES = 1_048_576
NAME_CHARACTERS = 40
CHAT_CHARACTERS = 300
SHEET_LINES = 300
ABSENCE_SECONDS = 60
