"""8-bit PAM files, the format that is simplest to read without a library."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Pam:
    width: int
    height: int
    channels: int
    samples: bytes

    @staticmethod
    def read(path: Path) -> "Pam":
        header, samples = path.read_bytes().split(b"ENDHDR\n", 1)
        fields = dict(line.split(maxsplit=1) for line in header.decode().splitlines()[1:])
        return Pam(int(fields["WIDTH"]), int(fields["HEIGHT"]), int(fields["DEPTH"]), samples)

    def planes(self) -> list[bytes]:
        """Red, green, blue and alpha, whichever of them the file holds."""
        held = [self.samples[i :: self.channels] for i in range(self.channels)]
        alpha = held.pop() if self.channels % 2 == 0 else b"\xff" * len(held[0])
        return [*(held * 3)[:3], alpha]

    def with_channels(self, channels: int) -> "Pam":
        """RGB for 3, and RGBA for 4."""
        samples = bytearray(self.width * self.height * channels)
        for i, plane in enumerate(self.planes()[:channels]):
            samples[i::channels] = plane
        return Pam(self.width, self.height, channels, bytes(samples))

    def inverted(self) -> "Pam":
        """Opaque, with the opposite colours."""
        samples = self.with_channels(3).samples.translate(bytes(range(255, -1, -1)))
        return Pam(self.width, self.height, 3, samples)

    def write(self, path: Path) -> None:
        kind = ("GRAYSCALE", "GRAYSCALE_ALPHA", "RGB", "RGB_ALPHA")[self.channels - 1]
        header = f"P7\nWIDTH {self.width}\nHEIGHT {self.height}\nDEPTH {self.channels}\n"
        path.write_bytes(f"{header}MAXVAL 255\nTUPLTYPE {kind}\nENDHDR\n".encode() + self.samples)
