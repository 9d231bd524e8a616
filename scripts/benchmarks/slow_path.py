"""A UDP path with a long round trip, between one client and a server on loopback."""

import random
import select
import socket
import threading
import time
from collections import deque
from typing import Self

IN_FLIGHT_MAX = 4096  # More datagrams than this are lost.

Address = tuple[str, int]


class SlowPath:
    def __init__(
        self, server_port: int, round_trip_s: float, loss: float = 0, seed: int = 0
    ) -> None:
        """`loss` is the share of datagrams that is lost in each direction."""
        self.loss, self.dice = loss, random.Random(seed)
        self.server: Address = ("127.0.0.1", server_port)
        self.one_way_s = round_trip_s / 2
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
        self.socket.bind(("127.0.0.1", 0))
        self.port: int = self.socket.getsockname()[1]
        self.bytes_to_client = 0
        self.open = True
        self.carrier = threading.Thread(target=self._carry)

    def __enter__(self) -> Self:
        self.carrier.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.open = False
        self.carrier.join()
        self.socket.close()

    def _carry(self) -> None:
        in_flight: deque[tuple[float, bytes, Address]] = deque()
        client = self.server
        while self.open:
            wait_s = in_flight[0][0] - time.monotonic() if in_flight else self.one_way_s
            if wait_s <= 0:
                _, datagram, target = in_flight.popleft()
                self.socket.sendto(datagram, target)
                self.bytes_to_client += len(datagram) if target == client else 0
            elif select.select([self.socket], [], [], wait_s)[0]:
                datagram, source = self.socket.recvfrom(65536)
                if source != self.server:
                    client = source
                target = client if source == self.server else self.server
                if len(in_flight) < IN_FLIGHT_MAX and self.dice.random() >= self.loss:
                    in_flight.append((time.monotonic() + self.one_way_s, datagram, target))
