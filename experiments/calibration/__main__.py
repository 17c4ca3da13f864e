"""In a checkout: run every case, and rewrite the table and figures of docs/explanation/calibration.md."""

import sys
from pathlib import Path

from memetics.core.errors import InputError
from memetics.experiments.calibration.page import rewrite, text_around_table
from memetics.experiments.calibration.running import calibrate

_PAGE = Path(__file__).resolve().parents[2] / "docs" / "explanation" / "calibration.md"

if __name__ == "__main__":
    try:
        text_around_table(_PAGE)
    except InputError as error:
        sys.exit(str(error))
    calibration = calibrate()
    rewrite(_PAGE, calibration)
    print(calibration)
    sys.exit(0 if calibration.ok else 1)
