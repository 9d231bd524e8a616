"""A slow and lossy path between one client and a server on loopback."""

import collections
import random
import select
import socket
import threading
import time

QUEUE_MAX = 4096  # Datagrams past it are lost, as on a real path.


class Relay:
    def __init__(self, server_port, round_trip_s, loss=0):
        self.loss, self.random = loss, random.Random(1)
        self.cut = set()  # "up" is toward the server, and "down" is from it.
        self.server = ("127.0.0.1", server_port)
        self.delay_s = round_trip_s / 2
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", 0))
        self.port = self.socket.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        self.stopping = threading.Event()
        self.thread = threading.Thread(target=self._carry)

    def __enter__(self):
        self.thread.start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self.thread.join()
        self.socket.close()

    def _carry(self):
        client, waiting = None, collections.deque()
        while not self.stopping.is_set():
            wait_s = max(waiting[0][0] - time.monotonic(), 0) if waiting else 0.05
            if select.select([self.socket], [], [], wait_s)[0]:
                datagram, source = self.socket.recvfrom(65536)
                client = client if source == self.server else source
                target = client if source == self.server else self.server
                way = "down" if source == self.server else "up"
                lost = way in self.cut or self.random.random() < self.loss
                if not lost and len(waiting) < QUEUE_MAX:
                    waiting.append((time.monotonic() + self.delay_s, datagram, target))
            while waiting and waiting[0][0] <= time.monotonic():
                self.socket.sendto(*waiting.popleft()[1:])
