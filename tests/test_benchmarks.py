import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks are for Linux")
def test_every_benchmark_still_loads():
    names = sorted(path.stem for path in (ROOT / "benchmarks").glob("*.py"))
    assert "wide" in names
    imports = "; ".join(f"import benchmarks.{name}" for name in names)
    command = [sys.executable, "-c", f"import sys; sys.path.append('benchmarks'); {imports}"]
    loaded = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert loaded.returncode == 0, loaded.stderr
