"""The `examprep` command. A subcommand's module is imported only when it is run, so that `--help` is instant."""

import atexit
import gc
from importlib import import_module
from typing import Any

import click

from examprep.cli.console import complain, prepare_console
from examprep.errors import ExamprepError

# The command `name` is the click command of that name in examprep/cli/name.py
COMMANDS = {
    "solve": "Show the worked solution of each question.",
    "parse": "Show what was read, as a problem file that you can edit.",
    "check": "Mark your own answers, and name your slips.",
    "grade": "Mark a class, from a spreadsheet or a platform's export.",
    "bank": "List and show the bank's questions and concept cards.",
    "generate": "Make fresh, vetted variants of a question.",
    "sheet": "Make a revision sheet or a practice paper to print.",
    "export": "Write questions for Moodle or Anki.",
    "practice": "Drill on fresh questions, sit a mock exam, or see your progress.",
    "serve": "Open examprep in your browser.",
    "simulate": "Run the course's experiments, and plot them.",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"examprep.cli.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def main(self, *args: Any, **kwargs: Any) -> Any:
        prepare_console()
        # Sweeping sympy's objects for garbage, as they load and again at exit, is a fifth of a short run
        gc.set_threshold(200_000, 1000)
        atexit.register(gc.freeze)
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ExamprepError as error:
            complain(error)
            ctx.exit(1)


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="examprep")
def main() -> None:
    """Exact worked solutions, marking and practice for reinforcement-learning exams.

    \b
    Example:
      examprep solve "The rewards are 1, 2 and 3, and gamma = 0.5. Find the return."
    """
