"""A player on libhamlet-client. Unlike hamlet-bot, it can chat while its view is still coming."""

import os
from collections.abc import Iterator
from ctypes import CDLL, Structure, byref, c_char, c_char_p, c_int32, c_int64, c_void_p
from typing import Self

from benchmarks.programs import BUILD, Failure

# These, and the two structures, are as in client/lib/hamlet.h.
KEY_SIZE = 32
PLAYING, CLOSED = 1, 2
CHAT = 4


class Status(Structure):
    _fields_ = (("totals", c_int64 * 4), ("block_chunks", c_int32), ("rest", c_int32 * 16))


class Event(Structure):
    _fields_ = (
        ("request", c_int64),
        ("type", c_int32),
        ("numbers", c_int32 * 6),
        ("name", c_char * 64),
        ("text", c_char * 400),
        ("detail", c_char * 400),
        ("reserved", c_int32 * 8),
    )


class Client:
    def __init__(self, port: int) -> None:
        self.library = CDLL(str(BUILD / "lib/libhamlet-client.so"))
        self.library.hamlet_connect.restype = c_void_p
        self.library.hamlet_error_text.restype = c_char_p
        key = os.urandom(KEY_SIZE)
        self.handle = c_void_p(self.library.hamlet_connect(b"127.0.0.1", port, b"ada", key, None))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.library.hamlet_close(self.handle)

    def poll(self) -> bool:
        """Waits up to 1 ms for a packet, and returns whether the client is playing."""
        state: int = self.library.hamlet_poll(self.handle, 1)
        if state == CLOSED:
            raise Failure(self.library.hamlet_error_text(self.handle).decode())
        return state == PLAYING

    def view_blocks(self, radius: int) -> None:
        self.library.hamlet_set_view(self.handle, radius, 0)

    def set_horizon(self, blocks: int) -> None:
        self.library.hamlet_set_horizon(self.handle, blocks)

    def say(self, text: str) -> None:
        self.library.hamlet_say(self.handle, text.encode())

    def heard(self) -> Iterator[str]:
        event = Event()
        while self.library.hamlet_next_event(self.handle, byref(event)):
            if event.type == CHAT:
                yield event.text.decode()

    def block_chunks(self) -> int:
        status = Status()
        self.library.hamlet_status(self.handle, byref(status))
        return int(status.block_chunks)
