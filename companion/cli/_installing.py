"""What `companion install` and `uninstall` share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from companion.install.installer import InstallPlan

DryRun = Annotated[bool, typer.Option("--dry-run", help="Print every change, and make none.")]
Root = Annotated[
    Path,
    typer.Option(
        metavar="DIR",
        exists=True,
        file_okay=False,
        resolve_path=True,
        help="Work on the system in this folder, and start or stop nothing.",
    ),
]


def carry_out(plan: "InstallPlan", *, dry_run: bool) -> None:
    from companion.install.steps import in_full

    for step in plan.steps:
        print(in_full(step) if dry_run else step, flush=True)
        if not dry_run:
            step.do()
    if dry_run:
        print("\nThis was a dry run, and changed nothing. A real one would end:")
    print("", *plan.summary, sep="\n")
