"""`examprep serve`."""

from pathlib import Path

import click

from examprep.cli.console import show
from examprep.cli.options import templates_option
from examprep.errors import InputError

USUAL_PORT = 8642


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help=f"The default is {USUAL_PORT}, or else any that is free.")
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
@templates_option
def serve(port: int | None, no_browser: bool, templates: Path | None) -> None:
    """Open examprep in your browser. It needs no network, and only this computer can reach it.

    \b
    Examples:
      examprep serve
      examprep serve --port 9000 --no-browser
    """
    import threading
    import webbrowser

    from examprep.web import app

    try:
        listener = app.listen(USUAL_PORT if port is None else port)
    except InputError:
        if port is not None:
            raise
        listener = app.listen(0)
    application = app.create_app(templates)
    app.warm_up(application)
    address = f"http://{app.LOOPBACK}:{listener.getsockname()[1]}/"
    show(f"examprep is at {address} (Ctrl-C stops it)")
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()  # some browsers do not return
    app.server(application, listener).run()
