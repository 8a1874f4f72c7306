"""The match host, which alone changes a match, and the plain data that it trades with screens."""
