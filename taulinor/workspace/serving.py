"""What the two servers share: where they listen, and what they say in the terminal."""

import zmq

HOST = "127.0.0.1"

# Without this, each kernel warns in the designer's terminal that it is unencrypted.
KERNEL_OPTIONS = ["--MappingKernelManager.transport_encryption=auto"] * zmq.has("curve")


def announce(address: str) -> None:
    """Say where the suite is, and how to close it."""
    print(f"\nThe suite is open. If no browser appears, go to:\n\n    {address}\n")
    print("Keep this window open while you work. Ctrl-C closes the suite.", flush=True)
