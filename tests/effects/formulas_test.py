"""Holds effects against their definitions, in double precision: formulas_test.py POSTFX"""

import colorsys
import unittest

import numpy as np
from harness import LUMA, Case, as_light, centres, encoded, from_light, join, linear, photo
from scipy import interpolate, ndimage

CUTOUT = photo(alpha=True)
OPAQUE = photo()
OTHER = photo(alpha=True, seed=2)


def blurred(values, sigma):
    return ndimage.gaussian_filter(values, (sigma, sigma, 0)[: values.ndim], mode="nearest")


def sampled(values, x, y):
    planes = [ndimage.map_coordinates(plane, [y - 0.5, x - 0.5], order=1, mode="nearest") for plane in values.transpose(2, 0, 1)]
    return np.dstack(planes)


def smoothstep(low, high, x):
    t = np.clip((x - low) / (high - low), 0, 1)
    return t * t * (3 - 2 * t)


def turned_hue(rgb, turn):
    h, s, v = colorsys.rgb_to_hsv(*rgb)
    return colorsys.hsv_to_rgb((h + turn) % 1, s, v)


def aces(x):
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14)


class Tone(Case):
    FORMULAS = {
        "exposure:-1.5": lambda c: encoded(linear(c) * 2**-1.5),
        "gamma:2.2": lambda c: c ** (1 / 2.2),
        "levels:0.1,0.2,0.3:0.8:1.5:0.1:0.9": lambda c: 0.1 + 0.8 * (np.maximum(c - [0.1, 0.2, 0.3], 0) / [0.7, 0.6, 0.5]) ** (1 / 1.5),
        "hue:-100": lambda c: np.apply_along_axis(turned_hue, 2, c, -100 / 360),
        "grayscale": lambda c: c @ LUMA,
        "invert": lambda c: 1 - c,
        "threshold:0.47": lambda c: c @ LUMA >= 0.47,
        "posterize:4": lambda c: np.round(c * 3) / 3,
        "light-mask": lambda c: c.max(axis=2) >= 1,
        "tonemap:reinhard:2": lambda c: encoded(4 * linear(c) / (1 + 4 * linear(c))),
        "tonemap:aces:1": lambda c: encoded(aces(2 * linear(c))),
        "white-balance:6500": lambda c: c,
        "curves:0.2,0.1,0.8,0.7:green": lambda c: np.dstack([c[..., 0], np.clip(c[..., 1] - 0.1, 0.1, 0.7), c[..., 2]]),
    }

    def test_formulas_at_every_size(self):
        for text, formula in self.FORMULAS.items():
            with self.subTest(text):
                pictures = [CUTOUT, photo(1, 1, alpha=True), photo(3, 130, alpha=True)]
                for picture, result in zip(pictures, self.frames(pictures, text), strict=True):
                    self.assert_near(result, join(formula(picture[..., :3]), picture[..., 3]), 0.1)

    def test_curves_is_scipys_monotone_cubic_between_inner_points(self):
        x, y = [0, 0.2, 0.45, 0.7, 0.85, 1], [0, 0.1, 0.6, 0.5, 0.9, 1]
        ramp = join(np.linspace(0.2, 0.85, 200)[None], 1.0)
        result = self.apply(ramp, "curves:" + ",".join(f"{a},{b}" for a, b in zip(x, y)))
        self.assert_near(result, join(interpolate.PchipInterpolator(x, y)(ramp[..., 0]), 1.0), 0.05, 0)

    def test_a_cube_may_follow_curves(self):
        corners = [f"{b} {r} {g}" for b, g, r in np.ndindex(2, 2, 2)]
        lines = ["LUT_1D_SIZE 3", "LUT_3D_SIZE 2", "LUT_3D_INPUT_RANGE 0 4", "0 0 0", "1 1 1", "4 4 4", *corners]
        (self.folder / "both.cube").write_text("\n".join(lines))
        expected = np.interp(OPAQUE[..., [2, 0, 1]], [0, 0.5, 1], [0, 0.25, 1])
        self.assert_near(self.apply(OPAQUE, "lut:both.cube"), join(expected, 1.0), 0.01, 0)

    def test_white_balance_makes_a_lamps_light_neutral(self):
        # CIE illuminant A is a black body at 2856 K. The sRGB white lies a little off that locus.
        lamp = join(encoded(0.3 * np.array([[[1.8454, 0.8260, 0.2333]]])), 1.0)
        result = self.apply(lamp, "white-balance:2856")[0, 0, :3]
        self.assertLess(np.ptp(result), 0.025)

    def test_agx_keeps_grey_rising_and_fades_bright_colour(self):
        grey = self.apply(join(np.linspace(0.05, 1, 50)[None], 1.0), "tonemap:agx:3")[0]
        self.assertLess(np.ptp(grey[:, :3], axis=1).max(), 0.002)
        self.assertTrue((np.diff(grey[:, 0]) > 0).all())
        self.assertAlmostEqual(self.apply(join(encoded(np.full((1, 1), 0.18)), 1.0), "tonemap:agx")[0, 0, 0], 0.5, delta=0.01)
        self.assertGreater(self.apply(np.array([[[1.0, 0, 0, 1]]]), "tonemap:agx:6")[0, 0, 1], 0.7)


class Geometry(Case):
    def test_moved_pixels_keep_every_bit(self):
        picture = CUTOUT.copy()
        picture[:9, :, 3] = 0
        padded = np.pad(picture, ((2, 7), (2, 2), (0, 0)))
        moves = {
            "flip": picture[:, ::-1],
            "flip:vertical": picture[::-1],
            "rotate:90": np.rot90(picture, -1),
            "rotate:-90": np.rot90(picture),
            "rotate:540": np.rot90(picture, 2),
            "crop:30:20:5:7": picture[7:27, 5:35],
            "crop:aspect=1": picture[:, 11:72],
            "pad:2:transparent:height=70:position=0": padded,
            "resize:83": picture,
        }
        for text, expected in moves.items():
            with self.subTest(text):
                np.testing.assert_allclose(self.apply(picture, text), expected, atol=1e-9)

    def test_rotate_turns_clockwise_about_the_centre(self):
        x, y = centres(OPAQUE)
        result = self.apply(join(encoded(np.dstack([x / 100, y / 100, 0 * x])), 1.0), "rotate:30")
        self.assertEqual(result.shape, (95, 103, 4))
        u, v = centres(result)
        source = ((u - 51.5) + 1j * (v - 47.5)) * np.exp(-1j * np.pi / 6) + (41.5 + 30.5j)
        depth = np.minimum(41.5 - abs(source.real - 41.5), 30.5 - abs(source.imag - 30.5))
        expected = np.dstack([source.real, source.imag])
        np.testing.assert_allclose(100 * linear(result[..., :2])[depth > 2], expected[depth > 2], atol=0.01)
        self.assertEqual(result[..., 3][depth < -0.5].max(), 0)

    def test_lens(self):
        x, y = centres(CUTOUT)
        x, y = x - 41.5, y - 30.5
        scale = (1 + 0.3 * (x * x + y * y) / (41.5**2 + 30.5**2)) / 1.3
        self.assert_near(self.apply(CUTOUT, "lens:0.3"), from_light(sampled(as_light(CUTOUT), 41.5 + x * scale, 30.5 + y * scale)), 0.1)

    def test_fine_stripes_shrink_to_half_the_light(self):
        stripes = join(np.tile([0.0, 1.0], (400, 200)), 1.0)
        for width in (200, 57, 20):
            self.assertEqual(np.round(255 * np.median(self.apply(stripes, f"resize:{width}")[..., 0])), 188)

    def test_resize_fits(self):
        sizes = {"40": (29, 40), "height=122": (122, 166), "scale=0.5": (31, 42), "50:10": (10, 14), "50:10:fit=cover": (10, 50), "50:10:fit=fill": (10, 50), "500:500:grow=false": (61, 83), "50:10:grow=false": (10, 14)}
        for text, size in sizes.items():
            self.assertEqual(self.apply(OPAQUE, "resize:" + text).shape[:2], size, text)
        self.assert_near(self.apply(OPAQUE, "resize:61:61:fit=cover"), OPAQUE[:, 11:72], 0.1, 0)
        self.assert_near(self.apply(OPAQUE, "resize:scale=3:filter=nearest"), OPAQUE.repeat(3, 0).repeat(3, 1), 0.05, 0)


class Detail(Case):
    def test_sharpen(self):
        self.assert_near(self.apply(OPAQUE, "sharpen:1.5:2"), OPAQUE + 1.5 * (OPAQUE - blurred(OPAQUE, 2)), 0.1)

    def test_dog(self):
        grey = OPAQUE[..., :3] @ LUMA
        d = blurred(grey, 1) - blurred(grey, 1.6)
        self.assert_near(self.apply(OPAQUE, "dog"), join(0.5 + 4 * d, 1.0), 0.1)
        self.assert_near(self.apply(OPAQUE, "dog:threshold=0.004"), join(1 - smoothstep(0, 0.01, -d - 0.004), 1.0))

    def test_convolve(self):
        weights = np.arange(25.0).reshape(5, 5) % 7 - 2
        expected = ndimage.correlate(OPAQUE, weights[..., None], mode="nearest") / weights.sum()
        self.assert_near(self.apply(OPAQUE, "convolve:" + ",".join(map(str, weights.flat))), expected, 0.05)

    def test_bilateral(self):
        padded = np.pad(OPAQUE, ((3, 3), (3, 3), (0, 0)), mode="edge")
        total = np.zeros_like(OPAQUE)
        for y, x in np.ndindex(7, 7):
            other = padded[y : y + 61, x : x + 83]
            total += other * np.exp(-((x - 3) ** 2 + (y - 3) ** 2) / 4.5 - ((other - OPAQUE) ** 2).sum(2, keepdims=True) / 0.02)
        self.assert_near(self.apply(OPAQUE, "bilateral:1.5:0.1"), total / total[..., 3:], 0.05)

    def test_kuwahara_removes_grain_and_keeps_a_corner(self):
        clean = join(np.full((40, 40), 0.2), 1.0)
        clean[17:, 21:, :3] = 0.8
        noisy = clean + join(np.random.default_rng(1).normal(0, 0.03, (40, 40, 3)), 0.0)
        self.assert_near(self.apply(noisy, "kuwahara"), clean, 6)

    def test_fxaa_brings_a_jagged_edge_near_its_true_cover(self):
        x, y = centres(OPAQUE)
        cover = np.clip(y - 20.2 - x / 6 + 0.5, 0, 1)
        jagged = join(np.round(cover), 1.0)
        result = self.apply(jagged, "fxaa")
        self.assertLess(abs(result[..., 0] - cover).sum(), 0.3 * abs(jagged[..., 0] - cover).sum())

    def test_hysteresis_follows_a_chain_of_any_length(self):
        # A faint band that winds over 40,000 pixels, and is bright at one end alone.
        grey = np.zeros((500, 1000))
        for turn, top in enumerate(range(6, 480, 12)):
            grey[top : top + 6, 6:-6] = 0.1
            grey[top : top + 18, slice(6, 12) if turn % 2 else slice(-12, -6)] = 0.1
        self.assertEqual(self.apply(join(grey, 1.0), "canny:1:0.1:0.5")[..., 0].max(), 0)
        grey[6:12, 6:106] = np.linspace(0.6, 0.1, 100)
        edges = self.apply(join(grey, 1.0), "canny:1:0.1:0.5")[..., 0]
        self.assertEqual(edges[:, 500].sum(), 80)


class Looks(Case):
    def test_pixelate(self):
        means = as_light(CUTOUT[:60, :80]).reshape(12, 5, 16, 5, 4).mean(axis=(1, 3))
        self.assert_near(self.apply(CUTOUT, "pixelate:5")[:60, :80], from_light(means).repeat(5, 0).repeat(5, 1), 0.05)

    def test_chromatic_aberration(self):
        x, y = centres(OPAQUE)
        dx, dy = 3 * np.array([x - 41.5, y - 30.5]) / np.hypot(41.5, 30.5)
        light = [sampled(as_light(OPAQUE), x + k * dx, y + k * dy)[..., k + 1] for k in (-1, 0, 1)]
        self.assert_near(self.apply(OPAQUE, "chromatic-aberration:3"), join(encoded(np.dstack(light)), 1.0), 0.1)

    def test_shine_follows_the_articles_band(self):
        x, y = centres(OPAQUE)
        band = smoothstep(0.3, 0, abs(1 - (1 - y / 61) - x / 83 - (-0.25 * 3.2 % 1) * 4 + 1))
        length = np.linalg.norm(OPAQUE[..., :3], axis=2)
        edges = sum(abs(ndimage.sobel(length, axis, mode="nearest")) for axis in (0, 1)) > 0.25
        self.save("mask.pam", OTHER)
        for more, mask in (("", edges | (OPAQUE[..., :3].max(2) >= 1)), (":mask=mask.pam", OTHER[..., :3] @ LUMA * OTHER[..., 3])):
            self.assert_near(self.apply(OPAQUE, "shine:phase=0" + more, options=["--time=3.2"]), OPAQUE + join(0.5 * band * mask, 0.0), 0.1)

    def test_patterns_keep_the_mean_tone(self):
        for text, near in (("dither:2", 0.01), ("dither:2:noise", 0.01), ("halftone:inks=black", 0.02), ("halftone", 0.02)):
            tones = [0, 0.2, 0.45, 0.9, 1]
            for tone, result in zip(tones, self.frames([join(np.full((160, 160), tone), 1.0) for tone in tones], text)):
                self.assertAlmostEqual(result[..., 0].mean(), tone, delta=near, msg=text)
                self.assertGreater(((result < 0.1) | (result > 0.9)).mean(), 0.8)

    def test_grain_has_its_strength_and_changes_with_frame_and_seed(self):
        grey = join(np.full((200, 200), 0.5), 1.0)
        first, second = (frame[..., 0].ravel() for frame in self.frames([grey, grey], "grain:0.05"))
        seeded = self.apply(grey, "grain:0.05", options=["--seed=1"])[..., 0].ravel()
        np.testing.assert_allclose([first.mean(), first.std()], [0.5, 0.05], atol=0.001)
        self.assertLess(abs(np.corrcoef([first, second, seeded]) - np.eye(3)).max(), 0.02)

    def test_trails(self):
        last = self.frames([OPAQUE, OPAQUE * [0, 0, 0, 1], OPAQUE * [0, 0, 0, 1]], "trails:0.5")[-1]
        self.assert_near(last, join(encoded(linear(OPAQUE[..., :3]) / 4), 1.0), 0.05)


class Combining(Case):
    MODES = {
        "normal": lambda b, s: s,
        "add": np.add,
        "subtract": np.subtract,
        "multiply": np.multiply,
        "screen": lambda b, s: 1 - (1 - b) * (1 - s),
        "overlay": lambda b, s: np.where(b <= 0.5, 2 * b * s, 1 - 2 * (1 - b) * (1 - s)),
        "hard-light": lambda b, s: np.where(s <= 0.5, 2 * b * s, 1 - 2 * (1 - b) * (1 - s)),
        "soft-light": lambda b, s: np.where(s <= 0.5, b - (1 - 2 * s) * b * (1 - b), b + (2 * s - 1) * (np.where(b <= 0.25, 16 * b**3 - 12 * b**2 + 4 * b, b**0.5) - b)),
        "darken": np.minimum,
        "lighten": np.maximum,
        "difference": lambda b, s: abs(b - s),
        "exclusion": lambda b, s: b + s - 2 * b * s,
        "color-dodge": lambda b, s: np.minimum(1, b / (1 - s + 1e-12)),
        "color-burn": lambda b, s: 1 - np.minimum(1, (1 - b) / (s + 1e-12)),
    }

    def test_blend(self):
        self.save("top.pam", OTHER)
        b, below, s, above = CUTOUT[..., :3], CUTOUT[..., 3:], OTHER[..., :3], OTHER[..., 3:]
        alpha = above + below - above * below
        for mode, formula in self.MODES.items():
            with self.subTest(mode):
                colour = above * (1 - below) * s + above * below * formula(b, s) + (1 - above) * below * b
                self.assert_near(self.apply(CUTOUT, "blend:top.pam:" + mode), join(colour / alpha, alpha[..., 0]), 0.05)

    def test_over(self):
        self.save("mark.pam", OTHER[:10, :20])
        mark = 0.5 * as_light(np.pad(OTHER[:10, :20], ((48, 3), (60, 3), (0, 0))))
        self.assert_near(self.apply(CUTOUT, "over:mark.pam:margin=3:opacity=0.5"), from_light(mark + as_light(CUTOUT) * (1 - mark[..., 3:])), 0.05)

    def test_flatten(self):
        alpha = CUTOUT[..., 3:]
        self.assert_near(self.apply(CUTOUT, "flatten:#ff0033"), join(CUTOUT[..., :3] * alpha + (1 - alpha) * [1, 0, 0.2], 1.0), 0.05)

    def test_split(self):
        negative, border = join(1 - OPAQUE[..., :3], 1.0), np.ones((61, 2, 4))
        self.assert_near(self.apply(OPAQUE, "invert", "split"), np.hstack([OPAQUE[:, :41], border, negative[:, 43:]]), 0.01, 0)
        row = self.apply(OPAQUE, "invert:as=negative", "flip", "split:middle=@negative:layout=row")
        self.assert_near(row, np.hstack([OPAQUE, border, negative, border, negative[:, ::-1]]), 0.01, 0)

    def test_mask_and_opacity_mix_in_the_effects_own_space(self):
        self.save("mask.pam", OTHER)
        share = 0.8 * (OTHER[..., :3] @ LUMA * OTHER[..., 3])[..., None]
        c = OPAQUE[..., :3]
        self.assert_near(self.apply(OPAQUE, "invert:mask=mask.pam:opacity=0.8"), join(c + share * (1 - 2 * c), 1.0), 0.05)
        self.assert_near(self.apply(OPAQUE, "exposure:-1:opacity=0.5"), join(encoded(0.75 * linear(c)), 1.0), 0.05)


class Generators(Case):
    def test_solid_and_gradient(self):
        x, y = centres(OPAQUE)
        self.assert_near(self.apply(OPAQUE, "solid:#ff003380"), np.zeros_like(OPAQUE) + [1, 0, 0.2, 128 / 255], 0.01, 0)
        self.assert_near(self.apply(OPAQUE, "gradient:angle=90"), join((y - 0.5) / 60, 1.0), 0.01, 0)
        self.assert_near(self.apply(OPAQUE, "gradient:shape=radial"), join(np.hypot(x - 41.5, y - 30.5) / np.hypot(41, 30), 1.0), 0.01, 0)

    def test_flow(self):
        x, y = centres(OPAQUE)
        x, y = 5 * x / 83, 5 * (1 - y / 61)
        for n in range(1, 10):
            x = x + 0.4 / n * np.sin(3 * n * y + 0.5) + 0.005
            y = y + 0.4 / n * np.sin(3 * n * x + 0.5) + 0.005
        one, two = (0.5 + 0.5 * wave(x + y)[..., None] for wave in (np.cos, np.sin))
        colour = 0
        for layer, cover in (([1, 0, 0.25], one), ([0, 0.3, 1], two), ([1, 1, 1], (2 - one - two) / 2)):
            colour = layer * cover + colour * (1 - cover)
        self.assert_near(self.apply(OPAQUE, "flow", options=["--time=4"]), join(colour, 1.0))

    def test_noise_is_smooth_in_space_and_time(self):
        first, second = (frame[..., 0] for frame in self.frames([photo(200, 200)] * 2, "noise:16:1"))
        self.assertAlmostEqual(first.mean(), 0.5, delta=0.05)
        self.assertGreater(first.std(), 0.15)
        self.assertLess(abs(np.diff(first)).max(), 1.5 / 16)
        self.assertTrue(0 < abs(first - second).max() < 0.01)

    def test_testcard_has_its_mark_and_bars(self):
        card = self.apply(photo(240, 320), "testcard")[..., :3]
        np.testing.assert_allclose(card[2, 2], [1, 0, 0])
        bars = [[1, 1, 1], [1, 1, 0], [0, 1, 1], [0, 1, 0], [1, 0, 1], [1, 0, 0], [0, 0, 1], [0, 0, 0]]
        np.testing.assert_allclose(card[110, 62:280:29], 0.75 * np.array(bars), atol=1e-4)


if __name__ == "__main__":
    unittest.main()
