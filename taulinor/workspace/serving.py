"""What the two servers share: where they listen, and what they say in the terminal."""

import zmq

from taulinor.language import tr

HOST = "127.0.0.1"

# Without this, each kernel warns in the designer's terminal that it is unencrypted.
KERNEL_OPTIONS = ["--MappingKernelManager.transport_encryption=auto"] * zmq.has("curve")


def announce(address: str) -> None:
    """Say where the suite is, and how to close it."""
    print("\n" + tr("The suite is open. If no browser appears, go to:") + f"\n\n    {address}\n")
    print(tr("Keep this window open while you work. Ctrl-C closes the suite."), flush=True)
