"""Reads a model with pycolmap: colmap_read.py FOLDER IMAGES POINTS OBSERVATIONS

It first checks that the model has that many of each.
"""

import sys

import pycolmap
from timing import serve


def main() -> None:
    folder, expected = sys.argv[1], [int(count) for count in sys.argv[2:]]
    model = pycolmap.Reconstruction(folder)
    found = [model.num_images(), model.num_points3D(), model.compute_num_observations()]
    if found != expected:
        sys.exit(f"pycolmap read {found}, not {expected}")
    del model
    serve(lambda: pycolmap.Reconstruction(folder))


if __name__ == "__main__":
    main()
