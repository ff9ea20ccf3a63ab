#!/usr/bin/env python3
"""Times WebSocket transports on loopback: each SDK's client against its own server.

Builds what it needs, and prints each workload's median rate and ours over the faster official one.
"""

import argparse
import contextlib
import json
import os
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
DRIVERS = ["blocking", "tokio", "smol"]
OFFICIAL = ["rust-websocket", "typescript"]


class Probe(NamedTuple):
    program: Path
    flags: list[str]


class Workload(NamedTuple):
    unit: str
    amount: int
    arguments: list[str]
    updates: int
    text_bytes: int


def workloads(folder: Path) -> dict[str, Workload]:
    def replay(unit: str, name: str, text: str, passes: int) -> Workload:
        update = {"sessionUpdate": "agent_message_chunk", "content": {"type": "text", "text": text}}
        (folder / name).write_text(json.dumps(update) + "\n")
        return Workload(unit, passes, [f"replay {passes} {folder / name}"], passes, passes * len(text))

    def read(unit: str, name: str, text: str, calls: int, at_once: int) -> Workload:
        (folder / name).write_text(text)
        return Workload(unit, calls, [f"read {calls} {at_once} {folder / name}"], 1, len(str(calls * len(text))))

    line = '    let greeting = format!("Hello, {name}!");'.ljust(63) + "\n"
    return {
        "chunks": replay("updates/s", "chunks", "a few words of an answer", 100_000),
        "large-updates": replay("MiB/s", "large", line * 16384, 100),
        "read-serial": read("calls/s", "small", line * 3, 10_000, 1),
        "read-64": read("calls/s", "small", line * 3, 30_000, 64),
        "read-large": read("MiB/s", "file", line * 16384, 100, 1),
        "turns": Workload("turns/s", 5_000, ["--turns", "5000", "hello"], 5_000, 25_000),
    }


@contextlib.contextmanager
def serving(probe: Probe) -> Iterator[str]:
    command = [str(probe.program), "serve", *probe.flags, "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().strip()
        finally:
            server.kill()


def rate(probe: Probe, work: Workload) -> float:
    with serving(probe) as url:
        command = [str(probe.program), "client", *probe.flags, *work.arguments, "--", url]
        summary = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=300).stdout)
    got = summary["stopReason"], summary["updates"], summary["textBytes"]
    if got != ("end_turn", work.updates, work.text_bytes):
        raise SystemExit(f"{probe.program} did other work than was asked: {summary}")
    return work.amount / float(summary["seconds"])


def main() -> None:
    target = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", type=Path, default=os.environ.get("ACP_PEERS", target / "interop"))
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--no-build", action="store_true", help="use the probes as they are")
    args = parser.parse_args()
    if not args.no_build:
        build = ["cargo", "build", "--release", "--features", "tokio,smol,websocket", "--example", "probe"]
        subprocess.run([*build, "--target-dir", target], cwd=ROOT, check=True)
        subprocess.run([ROOT / "interop/peers/build.sh", args.peers, *OFFICIAL], check=True)

    probes = {name: Probe(args.peers / f"probe-{name}", []) for name in OFFICIAL}
    probes |= {name: Probe(target / "release/examples/probe", ["--driver", name]) for name in DRIVERS}
    print("| Workload | Unit |", " | ".join(probes), "|")
    print("| --- | --- |" + " --: |" * len(probes))
    with tempfile.TemporaryDirectory() as folder:
        for name, work in workloads(Path(folder)).items():
            # The probes take turns, so that a busy spell of the machine falls on all of them.
            rounds = [{who: rate(probe, work) for who, probe in probes.items()} for _ in range(args.runs)]
            rates = {who: statistics.median(each[who] for each in rounds) for who in probes}
            faster = max(rates[who] for who in OFFICIAL)
            cells = [f"{rates[who]:,.0f}" for who in OFFICIAL]
            cells += [f"{rates[who]:,.0f} ({rates[who] / faster:.1f}x)" for who in DRIVERS]
            print(f"| {name} | {work.unit} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
