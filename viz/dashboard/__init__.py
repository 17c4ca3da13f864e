"""The Solara dashboard.

`server` serves `app`, which lists the pages. A page is a component in a folder of its own, which takes
the visitor's run from `session.use_session()` and is built from `kit` and the classes of static/base.css.
"""
