"""`president serve` beside Colyseus and boardgame.io, in one run and under one load driver.

The driver is the peers' own harness: four scripted TCP clients a table, the server on one core and
the clients on the other. President runs with its default storage and limits, but for the cap on
connections from one address. It needs Linux, Node 20 and the peers' folder.
"""

import argparse
import hashlib
import json
import resource
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

import platformdirs

HERE = Path(__file__).resolve().parent
SCRIPTS = {
    "president": ["president.js", "--python", sys.executable, "--delay", "24"],
    "colyseus": ["colyseus/bench.js"],
    "boardgame.io": ["boardgameio/bench.js"],
}
RIVALS = ["president", "colyseus"]
# Each: the servers, the driver's flags, the figure to compare, and how many runs to take.
ROWS = {
    "flat_out": (list(SCRIPTS), "--tables 50", "moves_per_cpu_s", 3),
    "paced": (list(SCRIPTS), "--tables 50 --think-ms 50", "moves_per_cpu_s", 3),
    "memory": (list(SCRIPTS), "--tables 1000 --think-ms 200", "rss_kb_per_table_end", 1),
    "crowd": (RIVALS, "--tables 2500 --think-ms 1000", "rtt_p99_ms", 1),
    "whole_matches": (["president"], "--tables 50 --rules standard", "moves_per_cpu_s", 1),
    "people_over_tls": (["president"], "--tables 50 --carrier tls", "moves_per_cpu_s", 1),
    "websocket": (["president"], "--tables 50 --carrier websocket", "moves_per_cpu_s", 1),
}
QUICK = {"flat_out": (RIVALS, "--tables 50 --warmup 3 --seconds 4", "moves_per_cpu_s", 1)}


def prepare(peers: Path) -> Path:
    """A writable copy of the peers with their packages, kept between runs."""
    if not (peers / "package.json").exists() or not shutil.which("npm"):
        sys.exit(f"This needs Node, and the peers in {peers}; name their folder with --peers.")
    version = hashlib.sha256((peers / "package.json").read_bytes()).hexdigest()[:12]
    work = platformdirs.user_cache_path("president") / f"peers-{version}"
    for source in peers.rglob("*"):
        if source.is_file() and "node_modules" not in source.parts:
            copy = work / source.relative_to(peers)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
    shutil.copyfile(HERE / "president.js", work / "president.js")
    if not (work / "node_modules" / ".package-lock.json").exists():
        install = ["npm", "install", "--no-audit", "--no-fund"]
        subprocess.run(install, cwd=work, check=True, stdout=sys.stderr)
    return work


def drive(work: Path, server: str, flags: str) -> dict:
    command = ["node", *SCRIPTS[server], *flags.split()]
    result = subprocess.run(command, cwd=work, capture_output=True, text=True)
    if result.returncode:
        return {"failed": result.stderr.strip()[-300:]}
    return json.loads(result.stdout)


def measure(work: Path, servers: list[str], flags: str, figure: str, runs: int) -> dict:
    """Each server's median run. They take turns, so that drift falls on all alike."""
    found = {server: [] for server in servers}
    for _ in range(runs):
        for server in servers:
            found[server].append(drive(work, server, flags))
    medians = {}
    for server, results in found.items():
        finished = {it[figure]: it for it in results if figure in it}
        medians[server] = finished[statistics.median_low(finished)] if finished else results[0]
    return medians


def show(name: str, figure: str, results: dict) -> None:
    print(f"{name}: {figure}")
    for server, it in results.items():
        if "failed" in it:
            print(f"  {server:<13} failed: {it['failed']}")
        else:
            cpu = f"{it['cpu_us_per_move']} µs a move ({it['sys_us_per_move']} in the kernel)"
            rest = f"{it['bytes_down_per_move']} bytes; other load {it['others_busy']} cores"
            print(f"  {server:<13} {it[figure]:>9,}   {cpu}, {rest}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", type=Path, default=HERE.parents[1] / "shared" / "peers")
    parser.add_argument("--quick", action="store_true", help="only the first row, once")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    work = prepare(arguments.peers)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))

    rows = {}
    for name, (servers, flags, figure, runs) in (QUICK if arguments.quick else ROWS).items():
        rows[name] = measure(work, servers, flags, figure, runs)
        if not arguments.json:
            show(name, figure, rows[name])
    ours, theirs = (rows["flat_out"][server] for server in RIVALS)
    if failure := ours.get("failed") or theirs.get("failed"):
        sys.exit(failure)
    ratio = round(ours["moves_per_cpu_s"] / theirs["moves_per_cpu_s"], 2)
    summary = {"ratio_to_colyseus": ratio, **rows}
    print(json.dumps(summary) if arguments.json else f"ratio to Colyseus: {ratio}")


if __name__ == "__main__":
    main()
