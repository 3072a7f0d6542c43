"""Run the notebooks and store their outputs: python scripts/refresh.py [NOTEBOOK...]"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from hanoitutor.course.catalogue import COURSE

PRESENTING = "body[data-jp-deck-mode='presenting'] &"
# Anything more is particular to one machine, or to widgets that died with their kernel.
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    # Read by jupyterlab-deck. Without it, a slide stays scrolled off the screen after Run All.
    "@deathbeds/jupyterlab-fonts": {
        "styles": {
            "": {
                f"{PRESENTING} .jp-WindowedPanel-outer::after": {"display": "none"},
                f"{PRESENTING} .jp-InputPlaceholder": {"display": "none"},
                # It would take the clicks at the left edge of an output.
                f"{PRESENTING} .jp-OutputArea-promptOverlay": {"display": "none"},
                f"{PRESENTING} .jp-RenderedHTMLCommon table": {"font-size": "inherit"},
                # A prediction must fit with all its choices open.
                f"{PRESENTING} .jp-RenderedHTMLCommon details p": {"margin-bottom": "0.2em"},
                PRESENTING: {"--jp-content-font-size1": "18px", "--jp-code-font-size": "15px"},
            }
        }
    },
}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, coalesce_streams=True).execute(cwd=path.parent)
    notebook.metadata = nbformat.from_dict(METADATA)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or [each.path for each in COURSE.lessons]:
        refresh(path)
        print(f"{path.name}: {path.stat().st_size // 1000} kB")
