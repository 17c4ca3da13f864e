"""A report as text, Markdown, HTML, CSV and plain data. Users' text stays text in each."""

import html
import io
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from memetics.analysis.report import Report
from memetics.core.json_values import for_json
from memetics.records.csv_tables import write_csv
from memetics.records.wording import printable

_WIDTH = 100
_MOST_ROWS = 14  # on a screen
_MARKUP = re.compile(r"([\\`*_\[\]<|$~]|&(?=#?\w+;))")
_TOKEN = re.compile(r"memetics:[^\s`|<\\]+")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def flat(table: pd.DataFrame) -> pd.DataFrame:
    """A table with the names of its rows, if they have any, as its first column."""
    return table.reset_index() if table.index.name else table


def _cells(table: pd.DataFrame) -> pd.DataFrame:
    """A table under its own column names: flat, rounded, and all text."""
    table = flat(table)
    return pd.DataFrame({name: [_cell(value) for value in table[name].tolist()] for name in table})


def as_text(report: Report, tables: Mapping[str, pd.DataFrame], whole: bool) -> str:
    """For a terminal. Sentences that have tokens are numbered."""
    numbers = {cited.sentence: f"{number}. " for number, cited in enumerate(report.citations, 1)}
    sentences = [numbers.get(words, "") + words for words in report.sentences]
    blocks = [printable(report.title), "\n".join(map(_wrapped, sentences))]
    for name, table in tables.items():
        shown = table if whole else table.head(_MOST_ROWS)
        rest = f"\n… and {len(table) - len(shown):,} more rows of the table {name}" * (
            len(shown) < len(table)
        )
        blocks.append(
            _cells(shown).to_string(index=False) + rest if len(table) else f"The table {name} is empty."
        )
    tokens = [f"{number}. {cited.token}" for number, cited in enumerate(report.citations, 1)]
    blocks += ["\n".join(report.lines), _wrapped(report.caption)]
    blocks.append(
        "\n".join(["Each numbered sentence's token, for memetics verify:", *tokens])
        if tokens
        else report.token or ""
    )
    return "\n\n".join(filter(None, blocks))


def as_markdown(report: Report, tables: Iterable[pd.DataFrame]) -> str:
    """For an essay, with tables of text. A token stands inside its sentence, where `verify` looks for it."""
    tokens = dict(report.citations)
    blocks = [f"## {_escaped(report.title)}"]
    blocks += [
        f"{_escaped(words.removesuffix('.'))} (`{tokens[words]}`)." if words in tokens else _escaped(words)
        for words in report.sentences
    ]
    for table in tables:
        rows = [table.columns, *table.itertuples(index=False)]
        blocks.append(markdown_table([*map(_markdown_cell, row)] for row in rows))
    blocks += ["\n".join(["```text", *report.lines, "```"])] * bool(report.lines)
    blocks += [f"*{_escaped(report.caption)}*", *[f"`{report.token}`"] * bool(report.token and not tokens)]
    return "\n\n".join(blocks) + "\n"


def markdown_table(rows: Iterable[Sequence[object]], rule: str = " --- ") -> str:
    """The first row is the header, and `rule` stands under each of its cells. Nothing is escaped."""
    header, *body = rows
    lines = [f"| {' | '.join(map(str, row))} |" for row in (header, *body)]
    return "\n".join([lines[0], f"|{rule}" * len(header) + "|", *lines[1:]])


def as_html(report: Report) -> str:
    """For a notebook."""
    parts = [f"<h4>{html.escape(report.title)}</h4><p>{html.escape(' '.join(report.sentences))}</p>"]
    parts += [_cells(report.tables[name]).to_html(index=False, max_rows=_MOST_ROWS) for name in report.shown]
    parts += ["<pre>{}</pre>".format(html.escape("\n".join(report.lines)))] * bool(report.lines)
    parts.append(f"<p><small>{html.escape(_signed(report))}</small></p>")
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def as_csv(report: Report, table: pd.DataFrame) -> bytes:
    """Every digit. The caption is the first cell of a last column, so that any program can read the file."""
    table = flat(table).reset_index(drop=True)
    table = table.reindex(range(max(len(table), 1))).assign(caption=pd.Series([_signed(report)]))
    for name in table.select_dtypes(exclude=["number", "bool"]):
        table[name] = table[name].map(_defused)
    file = io.BytesIO()
    write_csv(table, file)
    return file.getvalue()


def as_data(report: Report) -> dict[str, Any]:
    """Lists, dicts, text, numbers and None."""
    return for_json(
        {
            "analysis": report.name,
            "title": report.title,
            "caption": report.caption,
            "sentences": report.sentences,
            "values": report.values,
            "tables": {name: flat(table).to_dict("records") for name, table in report.tables.items()},
            "lines": report.lines,
            "token": report.token,
            "citations": [cited._asdict() for cited in report.citations],
        }
    )


def _cell(value: Any) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, float):
        return f"{value:.2e}" if 0 < abs(value) < 1e-3 else f"{value + 0.0:.4f}"
    return printable(str(value))


def _signed(report: Report) -> str:
    return " ".join([report.caption, *report.tokens])


def _wrapped(words: str) -> str:
    return textwrap.fill(printable(words), _WIDTH, break_long_words=False, break_on_hyphens=False)


def _escaped(words: str) -> str:
    return _MARKUP.sub(r"\\\1", printable(words))


def _markdown_cell(words: str) -> str:
    return f"`{words}`" if _TOKEN.fullmatch(words) else _escaped(words)


def _defused(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
