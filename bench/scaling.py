"""How time and memory grow with the number of files, frames, cases and pixels."""

from jobs import GRADE, LOOK, Jobs
from measure import Command, alternate, output_of, run


def suite(jobs: Jobs, cases: int) -> Command:
    """Each case has its own parameters and its own golden."""
    file = jobs.empty("suite") / "suite.toml"
    source = jobs.inputs.small_ppms()[0]
    effects = ["contrast", "blur", "vignette", "sharpen", "saturation"]
    file.write_text(
        "".join(
            f'[[case]]\nname = "{i}"\ninput = "{source}"\n'
            f'passes = ["{effects[i % len(effects)]}:{1 + i / cases}"]\n'
            for i in range(cases)
        )
    )
    output_of([jobs.postfx, "test", file, "--update", "--device", jobs.device])
    return Command([jobs.postfx, "test", file, "--device", jobs.device])


def print_scaling(jobs: Jobs, runs: int) -> None:
    inputs, out = jobs.inputs, jobs.empty("ours")

    def show(work: str, command: Command) -> None:
        (cost,) = alternate([command], runs)
        print(f"| {work} | {cost.seconds:.3f} | {cost.megabytes:.0f} |", flush=True)

    print("\n| Work | Seconds | Peak MB |\n|---|--:|--:|")
    for count in (200, 20_000):
        show(f"Grade, {count} small files", Command(jobs.apply(inputs.icons(count)[0].parent, out, *GRADE)))
    for count in (100, 10_000):
        stream = out / "stream.ppm"
        run(Command([jobs.postfx, "apply", "--size=160x90", "-ptestcard", f"--frames={count}", "--format=ppm", "-o-"], stdout=stream))
        show(f"Look, a stream of {count} frames of 160x90", Command(jobs.apply("-", "-", *LOOK), stream))
    for megapixels in (10, 30, 100):
        show(f"Look, one JPEG of {megapixels} MP", Command(jobs.apply(inputs.huge(megapixels), out, *LOOK)))
    panorama = out / "panorama.jpg"
    place = ["0", "0", "23123", "5093", "--extend=mirror"]
    output_of([jobs.tools / "vips", "embed", inputs.large_ppm(), panorama, *place])
    show("`blur:20` and `bloom`, one JPEG of 23123x5093", Command(jobs.apply(panorama, out / "wide.jpg", "-pblur:20", "-pbloom")))
    show("`postfx test`, 500 cases of 0.3 MP", suite(jobs, 500))
