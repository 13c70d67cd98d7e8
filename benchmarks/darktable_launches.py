"""The launches of darktable's kernels that darktable.py compares, with their inputs.

Some other kernels, such as `ppg_demosaic_green`, write lanes that they never set.
"""

from typing import NamedTuple

import numpy as np

WIDTH, HEIGHT = 48, 32
SIZE = (np.int32(WIDTH), np.int32(HEIGHT))
LOCAL_SIZE = (8, 8)
BAYER_PATTERN = np.uint32(0x94949494)


class Image(NamedTuple):
    pixels: np.ndarray  # The axes are the height, the width and the channels.


class Local(NamedTuple):
    size: int


class Launch(NamedTuple):
    module: str
    kernel: str
    arguments: list
    global_size: tuple[int, int] = (WIDTH, HEIGHT)
    local_size: tuple[int, int] = LOCAL_SIZE


def ints(*values):
    return list(np.int32(values))


def floats(*values):
    return list(np.float32(values))


def vector(*lanes, dtype=np.float32):
    """Return a vector that is passed by value."""
    return np.array(lanes, dtype).view([(f"s{lane}", dtype) for lane in range(len(lanes))])[0]


def launches():
    """Return the launches with fresh arguments, which are the same on every call."""
    random = np.random.default_rng(0)

    def uniform(shape, low=0.05, high=1.0):
        return random.uniform(low, high, shape).astype(np.float32)

    def rgb():
        return Image(uniform((HEIGHT, WIDTH, 4)))

    def lab():
        return Image(uniform((HEIGHT, WIDTH, 4), (5, -60, -60, 0), (95, 60, 60, 1)))

    def gray():
        return Image(uniform((HEIGHT, WIDTH, 1)))

    def out(channels=4, dtype=np.float32):
        return Image(np.zeros((HEIGHT, WIDTH, channels), dtype))

    def curve():
        return Image(np.linspace(0, 1, 1 << 16, dtype=np.float32).reshape(256, 256, 1) ** 0.8)

    def launch(name, *arguments, **sizes):
        return Launch(*name.split("."), list(arguments), **sizes)

    raw = Image(random.integers(200, 16000, (HEIGHT, WIDTH, 1), np.uint16))
    black, white = np.float32([128, 130, 126, 129]), np.float32([16e3, 15e3, 15e3, 14e3])
    raw_levels = [*ints(1, 0), black, white, *ints(0, 0)]
    homography = np.float32([1, 0.1, -2, -0.05, 0.9, 3, 1e-3, 2e-3, 1])
    origin = vector(0, 0, dtype=np.int32)
    shift = [*SIZE, *SIZE, origin, origin, *floats(1, 1), vector(0, 0), homography]
    positions = uniform((HEIGHT, WIDTH, 3, 2), 1, HEIGHT - 2)
    lens = [*SIZE, *SIZE, *ints(0, 0), positions, *ints(1, 0)]
    soft_light = [*SIZE, np.int32(0x0B), np.float32(1), origin, np.int32(0)]
    vignette = [vector(0.04, 0.06), vector(1, 1), vector(2, 0.5), *floats(0.5, 0.6, -0.4, 0.3, 0)]
    film = [vector(1.1, 1.2, 1.3, 1), vector(1, 0.9, 0.8, 1), vector(-0.1, -0.05, -0.02, 0)]
    noise = [vector(0.01, 0.02, 0.015, 1), vector(1.1, 0.9, 1.2, 1), vector(1e-3, 2e-3, 1e-3, 0)]
    grid = [uniform((6, 5, 7)), *SIZE, *ints(7, 5, 6), *floats(8, 20, 0.5)]
    row = {"local_size": (16, 1)}
    return [
        launch(
            "atrous.eaw_decompose", lab(), out(), out(), *SIZE, *ints(1), *floats(1e-3), uniform(25)
        ),
        launch("basecurve.basecurve_blend_laplacian", rgb(), rgb(), rgb(), out(), *SIZE),
        launch("basic.rawprepare_1f", raw, out(1), *SIZE, *raw_levels),
        launch("basic.flip", rgb(), out(4, np.float16), *SIZE, *ints(3)),
        launch(
            "basic.highlights_1f_lch_bayer",
            gray(),
            out(1),
            *SIZE,
            *floats(0.8),
            *ints(0, 0),
            BAYER_PATTERN.view(np.int32),
        ),
        launch("basic.ashift_lanczos3", rgb(), out(), *shift),
        launch("basic.lens_distort_bilinear", rgb(), out(), *lens),
        launch("basic.lens_distort_bicubic", rgb(), out(), *lens),
        launch("basic.levels", lab(), out(), *SIZE, curve(), *floats(0.1, 0.8, 1.3)),
        launch("basic.colorzones", lab(), out(), *SIZE, *ints(2), curve(), curve(), curve()),
        launch("basic.profilegamma_log", rgb(), out(), *SIZE, *floats(10, -5, 0.18)),
        launch("bilateral.slice", lab(), out(), *grid),
        launch("blendop.blendop_Lab", lab(), lab(), gray(), out(), *soft_light),
        launch("blurs.convolve", rgb(), gray(), out(), *SIZE, *ints(3)),
        launch("demosaic_ppg.color_smoothing", rgb(), out(), *SIZE, Local(16 * 10 * 10)),
        launch("demosaic_ppg.clip_and_zoom", rgb(), out(), *SIZE, *ints(0, 0), *SIZE, *floats(0.7)),
        launch(
            "denoiseprofile.denoiseprofile_precondition_v2",
            rgb(),
            out(),
            *SIZE,
            *noise,
            vector(2, 1, 1.5, 1),
        ),
        launch("diffuse.build_mask", rgb(), out(1, np.uint8), *floats(0.8), *SIZE),
        launch("extended.vignette", rgb(), out(), *SIZE, *vignette, *ints(0)),
        launch("extended.splittoning", rgb(), out(), *SIZE, *floats(0.1, 0.5, 0.6, 0.5, 0.1, 0.4)),
        launch(
            "extended.pixelmax_first",
            lab(),
            *SIZE,
            np.zeros(WIDTH * HEIGHT // 64, np.float32),
            Local(4 * 64),
        ),
        launch(
            "filmic.filmic_inpaint_noise",
            rgb(),
            gray(),
            out(),
            *SIZE,
            *floats(0.2, 0.8),
            np.uint32(0),
        ),
        launch(
            "guided_filter.guided_filter_variances",
            *SIZE,
            rgb(),
            *(out(1) for _ in range(6)),
            *floats(2),
        ),
        launch(
            "hazeremoval.hazeremoval_box_min_x",
            *SIZE,
            gray(),
            out(1),
            *ints(3),
            global_size=(1, HEIGHT),
            local_size=(1, 8),
        ),
        launch("locallaplacian.gauss_expand", gray(), out(1), *SIZE),
        launch("lut3d.lut3d_tetrahedral", rgb(), out(), *SIZE, uniform(3 * 5**3), *ints(5)),
        launch(
            "negadoctor.negadoctor", rgb(), out(), *SIZE, *film, *floats(0.9, -0.9, 2, 0.75, 0.25)
        ),
        launch(
            "nlmeans.nlmeans_dist",
            lab(),
            np.zeros(WIDTH * HEIGHT, np.float32),
            *SIZE,
            vector(2, -1, dtype=np.int32),
            *floats(1e-4, 4e-6),
        ),
        launch("dwt.dwt_hat_transform_row", out().pixels, rgb().pixels, *SIZE, *ints(2)),
        launch(
            "soften.soften_hblur",
            rgb(),
            out(),
            uniform(7),
            *ints(3),
            *SIZE,
            *ints(16),
            Local(16 * 22),
            **row,
        ),
    ]
