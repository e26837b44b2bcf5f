"""`scorepad inspect`"""

from typing import Any

from scorepad.cli.inputs import options


@options.command("inspect")
@options.files()
@options.output
@options.reading
def command(files: tuple[str, ...], **chosen: Any) -> None:
    """Say how each file was read, and which rows were not counted.

    With --format it gives each row's role: deal, payment, setting, header, total, note or error.

    \b
    Example:
      scorepad inspect sheet.xlsx
      scorepad inspect sheet.csv --shape running-totals --format csv
    """
    from scorepad.analysis.inspection import inspect
    from scorepad.cli.inputs.files import Files
    from scorepad.cli.output.destination import Output
    from scorepad.cli.views.inspect_view import LINES, description, line_table

    run = Files(files, chosen, inspecting=True)
    output, inspected = Output(chosen, run.inputs), inspect(run.batches())
    if output.for_reading and not chosen["format"]:
        output.lines([line for file in inspected for line in (*description(file), "")][:-1])
    else:
        output.tables(LINES, map(line_table, inspected))
    run.finish()
