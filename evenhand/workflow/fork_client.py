"""`python fork_client.py MODULE [ARGUMENT...]` has the fork server do `python -m MODULE`.

It runs with no site packages, so that it starts in a hundredth of a second.
"""

import marshal
import os
import signal
import socket
import sys

ADDRESS = "EVENHAND_FORK_SERVER"


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with socket.socket(socket.AF_UNIX) as server:
        server.connect(os.environ[ADDRESS])
        socket.send_fds(server, [b"!"], [0, 1, 2])
        server.sendall(marshal.dumps((sys.argv[1:], os.getcwd(), dict(os.environ))))
        sys.exit((server.recv(1) or b"\1")[0])


if __name__ == "__main__":
    main()
