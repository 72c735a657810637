"""Fetches fonts, deck art and background photos from Debian. They are never committed; the model card credits them."""

import subprocess
from pathlib import Path

from tableside.errors import TablesideError

FONT_PACKAGES = """
    allerta b612 bebas-neue cabin cantarell clear-sans cmu comfortaa courier-prime crosextra-caladea crosextra-carlito
    dejavu-core dejavu-extra dosis freefont-ttf gemunu-libre inconsolata karla lato league-spartan liberation2
    linuxlibertine manrope national-park open-sans oxygen paratype play quattrocento quicksand roboto-slab
    roboto-unhinted routed-gothic sil-andika sil-charis texgyre tuffy vollkorn yanone-kaffeesatz yrsa-rasa
"""
PHOTO_PACKAGES = ("lomiri-wallpapers-16.04", "mate-backgrounds")
DECK_PACKAGE = "gnome-cards-data"
DECKS = """
    ancient_french anglo anglo_modern anglo_poker atlasnye bellot berlin dondorf gnomangelo guyenne-classic lattmann
    neoclassical orell ornamental paris plastic rheinland simplistic slavic_costumes tango tarocco tigullio
"""
SHEET_WIDTH = 13 * 300


def fetch(folder: Path) -> None:
    """Unpack each package into a folder of its name, and draw each deck as `folder/decks/*.png`."""
    (folder / "decks").mkdir(parents=True, exist_ok=True)
    for package in [DECK_PACKAGE, *PHOTO_PACKAGES, *(f"fonts-{name}" for name in FONT_PACKAGES.split())]:
        if not (folder / package).exists():
            _run(folder, "apt-get", "download", "-qq", package)
            (archive,) = folder.glob(f"{package}_*.deb")
            _run(folder, "dpkg-deb", "-x", archive.name, package)
            archive.unlink()
    for deck in DECKS.split():
        if not (folder / f"decks/{deck}.png").exists():
            drawing = f"{DECK_PACKAGE}/usr/share/aisleriot/cards/{deck}.svgz"
            _run(folder, "rsvg-convert", "-w", str(SHEET_WIDTH), drawing, "-o", f"decks/{deck}.png")


def _run(folder: Path, *command: str) -> None:
    try:
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise TablesideError(
            f"`{' '.join(command)}` failed. Fetching the art needs Debian 12, `apt-get update` and librsvg2-bin."
        ) from error
