"""Keeps the manual true: manual_test.py POSTFX

Blocks marked `sh` are run in order, a page to a folder. A block whose first line is a comment with a
file's name is saved there first. Commands that need more than the sample files are marked `bash`.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

POSTFX = Path(sys.argv.pop(1)).resolve()
ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SAMPLES = f"""
postfx apply --size 240x160 -p testcard -o photo.jpg
postfx apply photo.jpg -o photos/a.jpg -p flip
postfx apply photo.jpg -o photos/b.png
cp '{ROOT}/golden/inputs/cutout.png' logo.png
cp '{ROOT}/golden/inputs/sprite.png' sprite.png
ffmpeg -v error -f lavfi -i testsrc2=96x64:5:1 in.mp4 -f lavfi -i sine=d=1 song.flac
mkdir scripts; ln -s '{POSTFX}' scripts/run
"""


class Manual(unittest.TestCase):
    def bash(self, script, folder):
        environment = {**os.environ, "PATH": f"{POSTFX.parent}:{os.environ['PATH']}"}
        done = subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, f"{script}\n{done.stdout}{done.stderr}")

    def test_examples_run(self):
        ran = 0
        with tempfile.TemporaryDirectory() as root:
            (samples := Path(root, "samples")).mkdir()
            self.bash(SAMPLES, samples)
            for page in PAGES:
                folder = shutil.copytree(samples, Path(root, page.stem), symlinks=True)
                for language, text in re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.M | re.S):
                    if named := re.match(r"(?:#|//) ([\w/-]+\.\w+)\n", text):
                        (folder / named[1]).parent.mkdir(exist_ok=True)
                        (folder / named[1]).write_text(text)
                    elif language == "sh":
                        with self.subTest(page.name):
                            self.bash(text, folder)
                            ran += 1
        self.assertGreater(ran, 15)

    def test_links_and_pictures_exist(self):
        for page in PAGES:
            for target in re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name} links to {target}")

    def test_the_effect_reference_is_current(self):
        made = subprocess.check_output([sys.executable, ROOT / "scripts/effect_reference.py", POSTFX, "--print"], text=True)
        self.assertTrue(made == (ROOT / "docs/effects.md").read_text(), "run scripts/effect-reference")


if __name__ == "__main__":
    unittest.main()
