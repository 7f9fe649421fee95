"""Runs postfx on arrays, for tests that hold it against NumPy and other tools."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from scipy import ndimage

POSTFX = str(Path(sys.argv.pop(1)).resolve())
LEVEL = 1 / 255
LUMA = np.array([0.2126, 0.7152, 0.0722])


def photo(height=61, width=83, alpha=False, seed=1):
    """Smooth colour, hard edges and grain, on the 8-bit levels."""
    random = np.random.default_rng(seed)
    soft = ndimage.gaussian_filter(random.normal(size=(height, width, 4)), (5, 5, 0))
    pixels = 0.5 + 0.2 * soft / (soft.std() + 1e-9) + random.normal(0, 0.02, soft.shape)
    pixels[height // 5 : height // 2, width // 3 : width // 2, :3] += [0.4, 0.3, -0.2]
    pixels[..., 3] = 0.1 + pixels[..., 3] if alpha else 1
    return np.round(np.clip(pixels, 0, 1) * 255) / 255


def linear(c):
    return np.where(c <= 0.04045, c / 12.92, ((np.maximum(c, 0) + 0.055) / 1.055) ** 2.4)


def encoded(light):
    return np.where(light <= 0.0031308, light * 12.92, 1.055 * np.maximum(light, 0) ** (1 / 2.4) - 0.055)


def join(colour, alpha):
    colour = colour if colour.ndim == 3 else colour[..., None]
    return np.dstack([np.broadcast_to(colour, colour.shape[:2] + (3,)), np.broadcast_to(alpha, colour.shape[:2])])


def as_light(picture):
    return join(linear(picture[..., :3]) * picture[..., 3:], picture[..., 3])


def from_light(light):
    return join(encoded(light[..., :3] / np.maximum(light[..., 3:], 1e-12)), light[..., 3])


def centres(picture):
    """The x and y of every pixel's centre."""
    y, x = np.mgrid[: picture.shape[0], : picture.shape[1]] + 0.5
    return x, y


def pam(picture):
    height, width, _ = picture.shape
    header = f"P7\nWIDTH {width}\nHEIGHT {height}\nDEPTH 4\nMAXVAL 65535\nTUPLTYPE RGB_ALPHA\nENDHDR\n"
    return header.encode() + np.round(np.clip(picture, 0, 1) * 65535).astype(">u2").tobytes()


def frames_of(stream):
    frames = []
    while stream:
        header, stream = stream.split(b"ENDHDR\n", 1)
        fields = dict(line.split(" ", 1) for line in header.decode().splitlines()[1:])
        shape = [int(fields[key]) for key in ("HEIGHT", "WIDTH", "DEPTH")]
        kind = np.dtype(">u2" if int(fields["MAXVAL"]) > 255 else "u1")
        samples = np.frombuffer(stream, kind, np.prod(shape)).reshape(shape) / int(fields["MAXVAL"])
        stream = stream[samples.size * kind.itemsize :]
        has_alpha = shape[2] % 2 == 0
        frames.append(join(samples[..., : shape[2] - has_alpha], samples[..., -1] if has_alpha else 1.0))
    return frames


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def tool(self, *words, given=None):
        done = subprocess.run(list(map(str, words)), input=given, capture_output=True, cwd=self.folder)
        self.assertEqual(done.returncode, 0, done.stderr.decode())
        return done.stdout

    def save(self, name, picture):
        (self.folder / name).write_bytes(pam(picture))

    def frames(self, pictures, *passes, options=()):
        words = [word for text in passes for word in ("-p", text)]
        return frames_of(self.tool(POSTFX, "apply", "-", "-o", "-", *words, *options, given=b"".join(map(pam, pictures))))

    def apply(self, picture, *passes, options=()):
        (result,) = self.frames([picture], *passes, options=options)
        return result

    def assert_near(self, actual, expected, levels=1.0, share=0.001):
        """Colour counts as much as it shows."""
        expected = np.clip(expected, 0, 1)
        self.assertEqual(actual.shape, expected.shape)
        error = np.abs(actual - expected) * join(expected[..., 3], 1.0) / LEVEL
        self.assertLessEqual((~(error <= levels)).mean(), share, f"off by up to {error.max():.3f} levels")
