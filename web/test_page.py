"""Tries the built page in headless Chromium: `scripts/web --test`."""

import functools
import http.server
import json
import shutil
import struct
import sys
import tempfile
import threading
import unittest
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from playwright.sync_api import Page, sync_playwright

SITE = Path(sys.argv.pop(1))
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
SOFTWARE_WEBGPU = [
    "--enable-unsafe-webgpu",
    "--use-webgpu-adapter=swiftshader",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
]
RED, GREEN, BLUE = 2, 1, 0


def green_triangle() -> bytes:
    """A .glb of one unlit triangle."""
    corners = struct.pack("<9f", -1, -1, 0, 1, -1, 0, 0, 1, 0)
    limits = {"min": [-1, -1, 0], "max": [1, 1, 0]}
    paint = {"baseColorFactor": [0, 1, 0, 1]}
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [
            {"pbrMetallicRoughness": paint, "extensions": {"KHR_materials_unlit": {}}}
        ],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}
            | limits
        ],
        "bufferViews": [{"buffer": 0, "byteLength": len(corners)}],
        "buffers": [{"byteLength": len(corners)}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(corners), b"BIN\0") + corners
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


class OnWebGl(unittest.TestCase):
    flags = SOFTWARE_WEBGL
    context_kind = "webgl2"

    def open(self, demo: str, width: int = 480, height: int = 320) -> Page:
        """The page with a demo drawn, served from a port of its own."""
        handler = functools.partial(
            http.server.SimpleHTTPRequestHandler, directory=str(SITE)
        )
        server = self.enterContext(
            http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        )
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.shutdown)
        chromium = self.enterContext(sync_playwright()).chromium
        browser = chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET + self.flags
        )
        self.addCleanup(browser.close)
        page = browser.new_page(
            viewport={"width": width, "height": height}, has_touch=True
        )
        page.set_default_timeout(120_000)
        faults: list[str] = []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on(
            "console",
            lambda line: faults.append(line.text) if line.type == "error" else None,
        )
        self.addCleanup(lambda: self.assertEqual(faults, []))
        page.goto(f"http://127.0.0.1:{server.server_port}/#{demo}")
        page.wait_for_selector("#status", state="detached")
        page.focus("canvas")
        self.eye(page)
        self.tools = page.context.new_cdp_session(page)
        return page

    def eye(self, page: Page) -> NDArray[np.float64]:
        """Where the camera is, after a frame that has seen all that was done before."""
        for _ in range(2):
            with page.expect_console_message(
                lambda line: line.text.startswith("--eye")
            ) as line:
                page.keyboard.press("F2")
        return np.array(line.value.text.split()[1].split(","), dtype=np.float64)

    def touch(self, phase: str, *points: tuple[float, float]) -> None:
        fingers = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        self.tools.send(
            "Input.dispatchTouchEvent", {"type": phase, "touchPoints": fingers}
        )

    def pixels(self, page: Page) -> NDArray[np.int64]:
        """The page as blue, green and red. It is also saved, for a person to look at."""
        name = f"{self.id().removeprefix('__main__.')}.png"
        shot = page.screenshot(path=SITE.parent / "site-screenshots" / name)
        picture = cv2.imdecode(np.frombuffer(shot, np.uint8), cv2.IMREAD_COLOR)
        return np.asarray(picture, np.int64)

    def where(self, page: Page, *channels: int) -> NDArray[np.bool_]:
        """The pixels that are strongly of one of these primary colours."""
        pixels = self.pixels(page)
        lead = 2 * pixels[..., list(channels)] - pixels.sum(axis=2, keepdims=True)
        return np.asarray((lead > 40).any(axis=2))

    def test_it_draws_and_a_phone_fits_the_scene(self) -> None:
        page = self.open("box", 240, 500)
        script = "kind => document.querySelector('canvas').getContext(kind) !== null"
        self.assertTrue(page.evaluate(script, self.context_kind))
        for _ in range(5):
            box = self.where(page, RED, BLUE)
            self.assertTrue(box[250, 120])
            self.assertFalse(box[:, [0, -1]].any() or box[[0, -1]].any())
            page.wait_for_timeout(300)

    def test_keys_move_the_camera(self) -> None:
        page = self.open("space")
        before = self.eye(page)
        page.keyboard.down("w")
        self.assertLess(self.eye(page)[2], before[2])

    def test_a_pinch_zooms(self) -> None:
        page = self.open("box")
        before = float(np.linalg.norm(self.eye(page)))
        self.touch("touchStart", (210, 160), (270, 160))
        for reach in (40, 50, 60):
            self.eye(page)
            self.touch("touchMove", (240 - reach, 160), (240 + reach, 160))
        last, now = 0.0, before
        while abs(now - last) > 0.1:
            page.wait_for_timeout(200)
            last, now = now, float(np.linalg.norm(self.eye(page)))
        # The eye goes half way to the side of the box, which is 50 to 210 from its centre.
        side = 2 * now - before
        self.assertTrue(49 < side < 211, side)

    def test_a_dropped_model_opens(self) -> None:
        page = self.open("box")
        self.assertFalse(self.where(page, GREEN).any())
        model = Path(self.enterContext(tempfile.TemporaryDirectory())) / "triangle.glb"
        model.write_bytes(green_triangle())
        data = {"items": [], "files": [str(model)], "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            self.tools.send(
                "Input.dispatchDragEvent",
                {"type": step, "x": 240, "y": 160, "data": data},
            )
        page.wait_for_timeout(1500)
        self.eye(page)
        self.assertTrue(self.where(page, GREEN)[160, 240])

    def test_the_level_is_drawn_under_its_sky(self) -> None:
        page = self.open("level")
        pixels = self.pixels(page)
        warmth = pixels[..., RED] - pixels[..., BLUE]
        self.assertLess(warmth[50:90].mean(), -20)
        self.assertGreater(warmth[200:].mean(), 20)

    def test_a_game_is_played_with_the_stick_on_the_screen(self) -> None:
        page = self.open("platformer")
        self.touch("touchStart", (240, 100))
        self.touch("touchEnd")
        page.wait_for_timeout(1500)
        before = self.eye(page)
        self.touch("touchStart", (80, 200))
        self.touch("touchMove", (20, 200))
        page.wait_for_timeout(2500)
        self.pixels(page)
        self.assertLess(self.eye(page)[0], before[0])


class OnWebGpu(OnWebGl):
    flags = SOFTWARE_WEBGL + SOFTWARE_WEBGPU
    context_kind = "webgpu"


unittest.main()
