"""Each module holds a Typer `app`. Import steps inside the command, so that `--help` stays quick."""
