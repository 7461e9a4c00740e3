"""Readers in a process of their own: each asks for one route again as soon as it is answered.

When its input closes, it prints how many answers had each status.
"""

import asyncio
import json
import sys
from collections import Counter
from itertools import cycle, islice

import aiohttp


async def read(session, path, statuses):
    while True:
        try:
            if path == "/api/live":
                async with session.ws_connect(path) as socket:
                    await socket.receive()
                statuses[200] += 1
            else:
                async with session.get(path) as response:
                    await response.read()
                statuses[response.status] += 1
        except aiohttp.ClientResponseError as error:
            statuses[error.status] += 1
        except aiohttp.ClientError:
            statuses["dropped"] += 1


async def main(url, readers, *paths):
    statuses = Counter()
    async with aiohttp.ClientSession(url, connector=aiohttp.TCPConnector(limit=0)) as session:
        chosen = islice(cycle(paths), int(readers))
        tasks = [asyncio.create_task(read(session, path, statuses)) for path in chosen]
        while not statuses:
            await asyncio.sleep(0.01)
        print("reading", flush=True)
        await asyncio.to_thread(sys.stdin.read)
        print(json.dumps(statuses))
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
