import argparse

from bench import api_server, copying, growth, history, peers, scan, volumes

PARTS = {
    "peers": peers.compare,
    "growth": growth.compare,
    "lists": growth.long_lists,
    "idle": growth.idle_connections,
    "api": api_server.measure,
    "scan": scan.measure,
    "volumes": volumes.measure,
    "history": history.measure,
    "copy": copying.measure,
    "soak": growth.soak,
}

parser = argparse.ArgumentParser(prog="scripts/bench")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"by default all of: {', '.join(PARTS)}")
chosen = parser.parse_args().parts or PARTS
if unknown := set(chosen) - set(PARTS):
    parser.error(f"no part named {', '.join(unknown)}; accepted: {', '.join(PARTS)}")
for name in chosen:
    PARTS[name]()
