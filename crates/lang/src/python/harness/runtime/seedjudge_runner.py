"""Lists or runs a teacher's unit tests. Any Python 3 can read this file, and say it is too old."""

import json
import os
import sys

OLDEST_PYTHON = (3, 7)


class Channel:
    """The socket to the grader, which takes the place of standard input until it is made."""

    def __init__(self) -> None:
        # Kept here, since a test may mock any of them.
        self.read, self.write, self.encode = os.read, os.write, json.JSONEncoder().encode
        self.streams = (sys.stdout, sys.stderr)
        self.socket, line = os.dup(0), b""
        while not line.endswith(b"\n"):
            line += os.read(self.socket, 1) or b"\n"
        self.token = line[:-1]
        with open(os.devnull) as empty:
            os.dup2(empty.fileno(), 0)

    def send(self, event: str, **fields: object) -> None:
        for stream in self.streams:
            try:
                stream.flush()
            except (OSError, ValueError):
                pass  # The program has closed it.
        # Half of a surrogate pair is no text that JSON can carry.
        text = self.encode(dict(fields, event=event))
        if "\\ud" in text:
            text = json.dumps(json.loads(text), ensure_ascii=False)
        data = self.token + text.encode("utf-8", "replace") + b"\n"
        while data:
            data = data[self.write(self.socket, data) :]
        self.read(self.socket, 1)


def main(settings: str) -> None:
    channel, leave = Channel(), os._exit
    if sys.version_info < OLDEST_PYTHON:
        channel.send("cannot_run", why="it needs Python {}.{} or later".format(*OLDEST_PYTHON))
        return
    # Last, since a student's types.py or unittest.py must not stand in for the library's.
    folder = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [it for it in sys.path if os.path.abspath(it) != folder] + [folder]
    from seedjudge_session import Session

    Session(channel, json.loads(settings)).run()
    # A thread that the program left running must not hold up the end.
    leave(0)
