"""Studies made with the laboratory: findings, the critique, calibration, benchmarks and the essay."""
