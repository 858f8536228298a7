"""Draws the README's first example with Chromium: `python benchmarks/reasoning_picture.py`."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
import typer
from PIL import Image, ImageChops

import spacy_drop

PASSAGE = """Results (in thousands)

| | 2025 | 2024 |
|---|---|---|
| Revenue | $1,500 | $1,200 |
| Wages | 610 | 540 |
| Net income | 182 | (35) |"""
QUESTION = "What was the growth in revenue in 2025, in percent?"
ANSWER = "25"
WIDTH, HEIGHT, MARGIN, ZOOM = 920, 1400, 20, 2
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--hide-scrollbars",
    # Chromium will not start as root with its sandbox on.
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]


def main(picture: Path = Path("docs/reasoning.png"), model: str = "en_drop_reasoner") -> None:
    (doc,) = spacy_drop.ask(spacy.load(model), PASSAGE, [QUESTION])
    if doc._.answer != ANSWER:
        raise SystemExit(f"The answer is {doc._.answer}, not {ANSWER}, so nothing was drawn.")
    photograph(spacy_drop.render(doc, page=True), picture)


def photograph(page: str, picture: Path) -> None:
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        raise SystemExit("Install Chromium, and put it on the PATH.")
    with TemporaryDirectory() as folder:
        html, shot = Path(folder, "page.html"), Path(folder, "page.png")
        html.write_text(page, encoding="utf8")
        window = [f"--window-size={WIDTH},{HEIGHT}", f"--force-device-scale-factor={ZOOM}"]
        files = [f"--user-data-dir={folder}/profile", f"--screenshot={shot}", html.as_uri()]
        subprocess.run([chromium, *FLAGS, *window, *files], capture_output=True, check=True)
        image = Image.open(shot).convert("RGB")
    background = Image.new("RGB", image.size, image.getpixel((0, 0)))
    bottom = ImageChops.difference(image, background).getbbox()[3] + MARGIN * ZOOM
    image.crop((0, 0, image.width, min(bottom, image.height))).save(picture, optimize=True)


if __name__ == "__main__":
    typer.run(main)
