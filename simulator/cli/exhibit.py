"""`perceptron exhibit`: the window."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from simulator.cli import common
from simulator.cli.common import INPUT, INPUT_FILE, OutputFile, note, progress
from simulator.exhibit.sizes import parse_size

if TYPE_CHECKING:
    from simulator.exhibit.desktop.check import Diagnosis
    from simulator.exhibit.show.repertoire import Repertoire


@click.command()
@click.argument("scene", required=False)
@click.option(
    "--size",
    metavar="WxH",
    callback=lambda _context, _option, typed: typed and parse_size(typed),
    help="The size of the window or picture.",
)
@common.seed_option
@click.option("--data", type=INPUT, help="Play your own pictures: a folder or an IDX file.")
@common.idx_options
@common.frame_option
@click.option("--machine", type=INPUT_FILE, help="Show a saved machine.")
@click.option(
    "--theme",
    type=click.Choice(["dark", "light"], case_sensitive=False),
    help="Light suits a weak projector.",
)
@click.option("--language", metavar="CODE", help="en, de, fr, es, or one of your own.")
@click.option("--full-screen", is_flag=True, help="Fill the screen.")
@click.option("--kiosk", is_flag=True, help="Run unattended. Ctrl+Alt+Shift+Q ends it.")
@click.option("--config", "config_file", type=INPUT_FILE, help="A curator's TOML file.")
@click.option("--check", is_flag=True, help="Test display, sound, camera, config and languages.")
@click.option(
    "--starter",
    type=click.Path(file_okay=False, path_type=Path),
    help="Put a config file, the languages and systemd units in this folder, to edit.",
)
@click.option("--screenshot", type=OutputFile(".png"), help="Write a PNG; needs no display.")
@click.option("--record", type=OutputFile(".gif"), help="Write a GIF; needs no display.")
@click.option(
    "--trials",
    type=click.IntRange(0, 100_000),
    help="Trials before the screenshot or in the GIF. [default: 20]",
)
@click.option("--json", "as_json", is_flag=True, help="Print what the screenshot says.")
def exhibit(
    scene: str | None = None,
    size: tuple[int, int] | None = None,
    seed: int = 0,
    data: Path | None = None,
    labels: Path | None = None,
    transpose: bool = False,
    frame: str | None = None,
    machine: Path | None = None,
    theme: str | None = None,
    language: str | None = None,
    full_screen: bool = False,
    kiosk: bool = False,
    config_file: Path | None = None,
    check: bool = False,
    starter: Path | None = None,
    screenshot: Path | None = None,
    record: Path | None = None,
    trials: int | None = None,
    as_json: bool = False,
) -> None:
    """Open the window. Press H in it for the keys.

    SCENE is left-right, teach, alphabet, unit, limits or 704.

    \b
    Examples:
      perceptron exhibit teach --language de
      perceptron exhibit alphabet --record alphabet.gif --trials 500
    """
    from simulator.exhibit.desktop import start
    from simulator.exhibit.desktop.camera import camera_for
    from simulator.exhibit.desktop.check import check_site
    from simulator.exhibit.desktop.curator import load_config
    from simulator.exhibit.desktop.starter import write_starter
    from simulator.exhibit.show.offer import own_lesson, repertoire
    from simulator.experiments.saved import load_machine
    from simulator.settings import Settings

    if trials is not None and not (screenshot or record):
        raise click.UsageError("--trials goes with --screenshot or --record.")
    if as_json and not screenshot:
        raise click.UsageError("--json goes with --screenshot.")
    if (labels or transpose or frame) and not data:
        raise click.UsageError("--labels, --transpose and --frame go with --data.")
    common.refuse_overwriting([data, labels, machine, config_file], [screenshot, record])
    if starter:
        click.echo("\n".join(map(str, write_starter(starter))))
        return
    config = load_config(config_file, language, size=size, theme=theme, full_screen=full_screen)
    if check:
        _report(check_site(config))
        return

    saved = load_machine(machine) if machine else None
    settings = (saved.settings if saved else Settings()).but(**{"frame": frame} if frame else {})
    pictures = common.read_pictures(data, settings, labels, transpose)[0] if data else None
    own = own_lesson(settings, seed, pictures, saved) if data or saved else None

    def scenes() -> "Repertoire":
        return repertoire(
            config, seed, scene and scene.lower(), kiosk, own, saved, camera_for(config.camera)
        )

    for path in filter(None, (screenshot, record)):
        with progress("Drawing") as report:
            said = start.picture(config, scenes(), 20 if trials is None else trials, path, report)
        note(f"Wrote {path}")
        if as_json and path == screenshot:
            common.print_json(said)
    if not (screenshot or record):
        start.show(config, scenes(), kiosk)


def _report(diagnoses: "Iterable[Diagnosis]") -> None:
    failed = False
    for found in diagnoses:
        click.echo(f"{'ok' if found.fine else 'FAILED':6}  {found.part}: {found.detail}")
        failed |= not found.fine
    if failed:
        raise click.ClickException("The exhibit is not ready.")
