"""A loopback API that costs next to nothing: it answers `GET /items/TEXT` in upper case."""

import asyncio
import sys


class Answerer(asyncio.Protocol):
    def connection_made(self, transport):
        self.transport, self.unread = transport, b""

    def data_received(self, data):
        *requests, self.unread = (self.unread + data).split(b"\r\n\r\n")
        for request in requests:
            body = b'{"text":"%s"}' % request.split(None, 2)[1].removeprefix(b"/items/").upper()
            head = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d"
            self.transport.write(head % len(body) + b"\r\n\r\n" + body)


async def serve(port):
    server = await asyncio.get_running_loop().create_server(Answerer, "127.0.0.1", port)
    await server.serve_forever()


asyncio.run(serve(int(sys.argv[1])))
