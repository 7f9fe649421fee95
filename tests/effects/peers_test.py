"""Holds effects against other tools: peers_test.py POSTFX"""

import unittest

import numpy as np
from harness import LUMA, POSTFX, Case, frames_of, join, linear, photo
from PIL import Image
from skimage import feature, filters

PHOTO = photo(240, 360)


class Peers(Case):
    def test_resize_is_pillows_in_linear_light(self):
        filters_by_name = {"lanczos": Image.LANCZOS, "bilinear": Image.BILINEAR, "box": Image.BOX}
        light = Image.fromarray(linear(PHOTO[..., 1]).astype("f4"))
        for name, width, height in (("lanczos", 131, 97), ("lanczos", 500, 301), ("bilinear", 131, 97), ("box", 120, 60), ("lanczos", 36, 24)):
            with self.subTest(name=name, width=width):
                theirs = np.clip(light.resize((width, height), filters_by_name[name]), 0, 1)
                ours = linear(self.apply(PHOTO, f"resize:{width}:{height}:fit=fill:filter={name}")[..., 1])
                error = (ours - theirs)[5:-5, 5:-5]  # Pillow cuts its kernel at the border
                if width > 360 / 6:
                    self.assertLess(255 * abs(error).max(), 0.01)
                else:  # cells are averaged first, so the bound is that of a wide blur
                    self.assertGreater(-10 * np.log10((error**2).mean()), 50)

    def test_mitchell_is_imagemagicks(self):
        muted = join(0.2 + 0.6 * PHOTO[..., :3], 1.0)  # ImageMagick clips between the two axes
        self.save("in.pam", muted)
        (theirs,) = frames_of(self.tool("convert", "in.pam", "-filter", "Mitchell", "-resize", "150x100", "pam:-"))
        ours = self.apply(muted, "resize:150:filter=mitchell", options=["--mix=encoded"])
        self.assert_near(ours[3:-3, 3:-3], theirs[3:-3, 3:-3], 0.02, 0)

    def test_a_hald_table_is_imagemagicks(self):
        self.save("in.pam", PHOTO)
        self.tool("convert", "hald:4", "-gamma", "1.4,0.8,1", "-modulate", "100,140,120", "hald.png")
        (theirs,) = frames_of(self.tool("convert", "in.pam", "hald.png", "-hald-clut", "pam:-"))
        self.assert_near(self.apply(PHOTO, "lut:hald.png:trilinear"), theirs, 0.05, 0)

    def test_a_cube_is_ffmpegs(self):
        random = np.random.default_rng(1)
        self.save("in.pam", PHOTO)
        for size, count in (("LUT_3D_SIZE 17", 17**3), ("LUT_1D_SIZE 5000", 5000)):
            entries = np.sort(random.random((count, 3)), axis=0) if count == 5000 else random.random((count, 3))
            (self.folder / "table.cube").write_text("\n".join([size, *(" ".join(f"{n:.6f}" for n in row) for row in entries)]))
            (theirs,) = frames_of(self.tool(*f"ffmpeg -v error -i in.pam -vf lut{size[4]}d=table.cube -f image2pipe -c:v pam -".split()))
            self.assert_near(self.apply(PHOTO, "lut:table.cube"), theirs, 0.02, 0)

    def test_median_is_scikit_images(self):
        for radius in (1, 2, 3, 4):
            theirs = filters.median(PHOTO[:60], np.ones((2 * radius + 1, 2 * radius + 1, 1)), mode="nearest")
            self.assert_near(self.apply(PHOTO[:60], f"median:{radius}"), theirs, 0.001, 0)

    def test_canny_is_scikit_images(self):
        theirs = feature.canny(PHOTO[..., :3] @ LUMA, 1.4, 0.1, 0.25, mode="nearest")[1:-1, 1:-1]
        ours = self.apply(PHOTO, "canny:1.4:0.1:0.25")[1:-1, 1:-1, 0] > 0
        self.assertGreater(theirs.sum(), 2000)
        # scikit-image has no edges on the border, so a chain may break there.
        self.assertLess((ours != theirs).sum(), 0.02 * theirs.sum())

    def test_a_clip_comes_back_from_ffmpeg_whole_and_in_order(self):
        clip = "ffmpeg -v error -f lavfi -i testsrc2=160x90:25:2 -pix_fmt rgb24"
        self.tool("bash", "-o", "pipefail", "-c", f"""{clip} -f image2pipe -c:v ppm - | '{POSTFX}' apply - -o - -p flip -p invert |
                  ffmpeg -v error -f image2pipe -i - -c:v ffv1 out.mkv""")
        ours = self.tool(*"ffmpeg -v error -i out.mkv -pix_fmt rgb24 -f rawvideo -".split())
        before = np.frombuffer(self.tool(*clip.split(), "-f", "rawvideo", "-"), "u1").reshape(50, 90, 160, 3)
        self.assertEqual(len({frame.tobytes() for frame in before}), 50)
        self.assertEqual(ours, (255 - before[:, :, ::-1]).tobytes())

    def test_a_jpeg_coded_in_strips_has_the_pixels_of_one_coded_whole(self):
        Image.fromarray(np.uint8(255 * PHOTO[..., :3])).resize((2501, 3803)).save(self.folder / "in.ppm")
        for quality, subsampling in ((85, 2), (95, 0)):
            Image.open(self.folder / "in.ppm").save(self.folder / "theirs.jpg", quality=quality, subsampling=subsampling)
            self.tool(POSTFX, "apply", "in.ppm", "-o", "ours.jpg", "--quality", quality)
            self.assertIn(b"\xff\xd7", (self.folder / "ours.jpg").read_bytes())
            self.assertTrue(Image.open(self.folder / "ours.jpg").tobytes() == Image.open(self.folder / "theirs.jpg").tobytes())

    def test_a_jpeg_decoded_in_bands_has_pillows_pixels_and_its_damage_is_seen(self):
        large = Image.fromarray(np.uint8(255 * PHOTO[..., :3])).resize((1803, 2501))
        for mode, subsampling in (("RGB", 0), ("RGB", 1), ("RGB", 2), ("L", 0)):
            large.convert(mode).save(self.folder / "in.jpg", quality=90, subsampling=subsampling)
            self.tool(POSTFX, "apply", "in.jpg", "-o", "out.pnm", "-j", 4)
            self.assertTrue(Image.open(self.folder / "out.pnm").tobytes() == Image.open(self.folder / "in.jpg").tobytes())
        whole = (self.folder / "in.jpg").read_bytes()
        for share in (0.3, 0.9):
            (self.folder / "cut.jpg").write_bytes(whole[: int(share * len(whole))])
            self.assertIn(b"truncated", self.tool("bash", "-c", f"! '{POSTFX}' apply cut.jpg -o cut.ppm -j 4 2>&1"))

    def test_a_jpeg_decoded_small_is_within_40_db_of_one_decoded_whole(self):
        for turn, size in ((1, (357, 235)), (6, (357, 235)), (6, (360, 240))):
            exif = Image.Exif()
            exif[0x0112] = turn
            Image.fromarray(np.uint8(255 * PHOTO[: size[1], : size[0], :3])).save(self.folder / "in.jpg", quality=90, exif=exif)
            self.tool(POSTFX, "apply", "in.jpg", "-o", "in.png")
            for scale in (0.44, 0.33, 0.141, 0.0495):  # the least shrinks for each size of decode
                small, whole = (frames_of(self.tool(POSTFX, "apply", name, "-o", "-", "--format=pam", "--mix=encoded", "-p", f"resize:scale={scale}"))[0] for name in ("in.jpg", "in.png"))
                self.assertLess(((small - whole)[..., :3] ** 2).mean(), 1e-4)
                self.assertEqual((small != whole).any(), turn == 1 or size[0] % 8 == 0)

    def test_linear_light_follows_the_profiles_own_curve(self):
        # Black and white stripes blur to half the light, which a gamma of 1.8 stores as 0.5 ^ (1 / 1.8).
        self.save("in.pam", join(np.tile([0.0, 1.0], (8, 32)), 1.0))
        self.tool("convert", "in.pam", "-set", "gamma", 1 / 1.8, "-define", "png:include-chunk=gAMA", "in.png")
        self.tool(POSTFX, "apply", "in.png", "-o", "out.png", "--depth=16", "-p", "blur:3")
        value = float(self.tool("convert", "out.png", "-format", "%[fx:p{32,4}.r]", "info:"))
        self.assertAlmostEqual(value, 0.5 ** (1 / 1.8), delta=0.001)


if __name__ == "__main__":
    unittest.main()
