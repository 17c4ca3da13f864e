"""Scripts and styles, served as they are under /static/assets/, together with those of viz/drawing/."""
