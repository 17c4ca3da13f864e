"""The one drawing of the societies and their charts, for the dashboard and for published and exported pages.

The dashboard serves these files beside its own, under /static/assets/.
"""
