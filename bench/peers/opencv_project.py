"""Projects points with OpenCV: opencv_project.py FOLDER MODEL NUMBERS...

The numbers are rvec, tvec, fx, fy, cx, cy and the distortion coefficients. It reads
FOLDER/points and writes FOLDER/pixels, both as bare 32-bit floats.
"""

import sys
from pathlib import Path

import cv2
import numpy as np
from timing import serve


def main() -> None:
    folder, model = Path(sys.argv[1]), sys.argv[2]
    numbers = np.array(sys.argv[3:], dtype=np.float64)
    rvec, tvec, (fx, fy, cx, cy), terms = np.split(numbers, [3, 6, 10])
    matrix = np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]])
    points = np.fromfile(folder / "points", dtype=np.float32).reshape(-1, 1, 3)

    def project() -> cv2.typing.MatLike:
        if model == "fisheye":
            return cv2.fisheye.projectPoints(points, rvec, tvec, matrix, terms)[0]
        return cv2.projectPoints(points, rvec, tvec, matrix, terms)[0]

    project().tofile(folder / "pixels")
    serve(project)


if __name__ == "__main__":
    main()
