"""`nearfar run`: many notebooks, one after another, and their verdicts."""

import os
import re
import sys
import time
from pathlib import Path
from typing import Any

from tqdm import tqdm

from nearfar.data.download import NotFetchedError
from nearfar.evaluation.scoreboard import headlines, scoreboard, verdicts_in
from nearfar.names import check_name
from nearfar.notebooks import PROFILES, Notebook, catalogue, select
from nearfar.paths import FIGURES, IN_CHECKOUT, PROJECT, cache_dir, write_text
from nearfar.runner.execute import execute
from nearfar.runner.parameters import parameters_for
from nearfar.runner.results import error_in, record_in, save_figures, save_notebook, save_record
from nearfar.runner.skipping import reason_to_skip

Plan = list[tuple[Notebook, dict[str, Any]]]


def make_plan(
    names: list[str], profile: str, given: list[tuple[str, str]], out: Path, update: bool
) -> Plan:
    """The notebooks with their parameters. Raises ValueError on any mistake, before they run."""
    check_name("profile", profile, PROFILES)
    notebooks = select(names)
    if profile == "benchmarks":
        notebooks = [notebook for notebook in notebooks if profile in notebook.profiles]
        if not notebooks:
            raise ValueError("None of these notebooks has a benchmarks profile.")
    if update and (given or profile == "smoke" or not IN_CHECKOUT):
        raise ValueError("--update needs a git checkout, no -p, and a profile other than smoke.")
    if update and profile == "standard":  # the overview shows the others' verdicts, so it goes last
        notebooks = [n for n in notebooks if n.claims] + [n for n in catalogue() if not n.claims]
    if out.resolve() == PROJECT:
        raise ValueError(f"--out {out} would overwrite the committed notebooks. Choose another.")
    return list(zip(notebooks, parameters_for(notebooks, profile, given), strict=True))


def run_plan(plan: Plan, profile: str, out: Path, update: bool) -> bool:
    """Run every notebook, going on past failures. Returns whether none of them failed."""
    out.mkdir(parents=True, exist_ok=True)
    # Kernels start in another folder, and would store every refresh of a progress bar.
    os.environ.update(NEARFAR_CACHE=str(cache_dir().resolve()), TQDM_DISABLE="1")
    os.environ["NEARFAR_UPDATE"] = "1" if update else ""
    minutes = [n.minutes.get(profile, n.minutes["standard"]) for n, _ in plan]
    print(f"Profile {profile}: about {sum(minutes):.1f} minutes on 2 cores from a cold cache.")
    summary, counts = [], dict.fromkeys(("ran", "skipped", "failed"), 0)
    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}, {remaining} to go"
    with tqdm(total=sum(minutes), bar_format=layout, leave=False, disable=None) as bar:
        for place, (notebook, parameters) in enumerate(plan):
            title = f"{notebook.number} {notebook.question}"
            bar.set_description_str(f"{place + 1}/{len(plan)}")
            bar.write(f"{title} (about {minutes[place]:g} min)")
            sys.stdout.flush()
            start = time.perf_counter()
            status, reason = _run_one(notebook, parameters, profile, out, update)
            counts[status] += 1
            lines = [f"   {status.upper()}, {reason}"] if reason else _verdict_lines(notebook, out)
            bar.write("\n".join([*lines[:1], f"   took {time.perf_counter() - start:.0f} s"]))
            bar.update(minutes[place])
            summary += [title, *lines]
    write_text(out / "scoreboard.md", scoreboard(out / "figures"))
    if update:
        _update_scoreboards()
    print("\nVerdicts", *summary, sep="\n")
    tally = ", ".join(f"{count} {status}" for status, count in counts.items())
    print(f"\n{tally}. Notebooks and scoreboard are in {out}")
    return not counts["failed"]


def _run_one(
    notebook: Notebook, parameters: dict[str, Any], profile: str, out: Path, update: bool
) -> tuple[str, str | None]:
    """Returns "ran", or else "skipped" or "failed" with the reason."""
    executed, fault = execute(notebook.path, parameters)
    lacked_data = error_in(executed) == NotFetchedError.__name__
    if lacked_data and (reason := reason_to_skip(notebook, lacked_data)):
        return "skipped", reason
    record = record_in(executed)
    failed = out / "failed" / notebook.path.name
    if fault or record is None:
        save_notebook(executed, failed)
        return "failed", f"{fault or 'it never called record.finish()'}\n   see {failed}"
    failed.unlink(missing_ok=True)
    for folder in [out, PROJECT] if update and profile == "standard" else [out]:
        save_notebook(executed, folder / "notebooks" / notebook.path.name)
        save_figures(executed, folder / "figures", notebook.number)
        save_record(record, folder / "figures" / f"{notebook.number}.json")
    if update and parameters:
        save_record(record, FIGURES / f"{notebook.number}-{profile}.json")
    return "ran", None


def _verdict_lines(notebook: Notebook, out: Path) -> list[str]:
    verdicts = verdicts_in(out / "figures" / f"{notebook.number}.json")
    return [
        f"   {verdicts[key].outcome:<13}{claim.statement} "
        f"{claim.measure} {verdicts[key].figures(claim.digits)}"
        for key, claim in notebook.claims.items()
        if key in verdicts
    ]


def _update_scoreboards() -> None:
    write_text(PROJECT / "docs" / "scoreboard.md", scoreboard())
    readme = (PROJECT / "README.md").read_text(encoding="utf-8")
    between = r"(?s)(?<=<!-- scoreboard -->\n).*(?=<!-- /scoreboard -->)"
    write_text(PROJECT / "README.md", re.sub(between, lambda _: headlines() + "\n", readme))
