"""One web page with a run's live figure. It holds its own data, style and script, and fetches nothing."""

import sys
from html import escape

from memetics import __version__
from memetics.engines.browser.pack import Pack
from memetics.records.queries import Slot
from memetics.records.record import Record
from memetics.records.summary import summary
from memetics.records.wording import setting, title
from memetics.viz.page.document import document, style
from memetics.viz.page.live.figure import add_figure, add_style
from memetics.viz.page.scripts import runs_and_script


def page_bytes(record: Record, slot: Slot) -> bytes:
    """The page, which opens with the agents coloured by this slot."""
    pack, token = Pack(), escape(record.token)
    try:
        add_figure(pack, "", record, slot, {})
    except RuntimeError as error:  # the engine could not be built
        print(f"{error}\nThe page plays stored frames instead.", file=sys.stderr)
        add_figure(pack := Pack(), "", record, slot, None)
    add_style(pack)
    notes = "".join(f"<li>{escape(note)}</li>" for note in summary(record)[1:])
    # As a fragment's, so that the root can be pasted into another page.
    root = f"""<div class="memetics-essay memetics-run">
<style>{style(is_fragment=True)}</style>
<h2>{escape(title(record))}</h2>
<p>{escape(setting(record))}</p>
<figure class="memetics-live">
<div class="memetics-still"><noscript>The picture and its slider need JavaScript.</noscript></div>
</figure>
<ul>{notes}</ul>
<p>Made with Memetics {__version__}. This token repeats the run:
<code class="memetics-token">{token}</code></p>
{runs_and_script(pack, "live.js")}
</div>"""
    return document(title(record), "en", root).encode()
