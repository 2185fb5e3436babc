import re
from pathlib import Path

MANUAL = Path(__file__).parents[3] / "docs/python.md"


def test_the_examples_of_the_manual_run_in_order(capsys):
    examples = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    exec(compile("\n".join(examples), str(MANUAL), "exec"), {})  # noqa: S102
    assert "Moss" in capsys.readouterr().out
