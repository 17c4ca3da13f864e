"""What a run remembers of invented memes: how many held each at each step, and what each was made from."""

from __future__ import annotations

import copy
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.dynamics.genome import NO_PARENT
from memetics.games.interface import Game, Meme
from memetics.games.language.wordings import FIRST_INVENTED, WRITTEN_LOCI
from memetics.records.inventions import TAKES_HOLD, Invention
from memetics.records.record import AUDIENCES

# A meme's *key* is its number, with above it that of its locus among all those with a language.
# A *cell* is a key, with below it an audience and a society.
_NUMBER_BITS, _CELL_BITS = 15, 20
_NOT_YET = np.iinfo(np.int32).max


class Holdings(NamedTuple):
    """A row for each step and cell that had any holder, in the order of the steps."""

    step: NDArray[np.int64]
    meme: NDArray[np.int64]  # its place among the names that were asked for
    society: NDArray[np.int64]
    audience: NDArray[np.int64]
    holders: NDArray[np.int64]


class InventionLog:
    """Only memes that are held take room in a step, so it costs the same however many have lived."""

    def __init__(self, games: tuple[Game, ...], society: NDArray[np.int8]) -> None:
        self._games, self._sizes = games, np.bincount(society, minlength=2)
        loci = np.arange(WRITTEN_LOCI * len(games), dtype=np.int32)[:, None] << _NUMBER_BITS
        self._loci = loci
        self._places = (loci << 2) + 2 * np.arange(2, dtype=np.int32) + society[:, None, None]
        self._arose = np.full(len(loci) << _NUMBER_BITS, _NOT_YET, np.int32)  # by key
        self._first_parent = np.zeros(len(self._arose), np.int16)
        self._took_hold: dict[int, tuple[int, int, int]] = {}  # by key: the step, the audience and the parent
        self._starts = [0]  # of each step's entries
        self._entries = np.zeros((0, 2), np.int32)  # a cell and its holders

    def add(self, memes: NDArray[np.int16]) -> None:
        """Take in the memeplexes of up to 2,000 steps."""
        first, rows = len(self._starts) - 1, memes[:, :, len(self._games) :]
        cells: Any = ((rows[:, :, ::2].astype(np.int32) << 2) + self._places).reshape(len(memes), -1)
        cells.sort(axis=1)
        cells += np.arange(len(memes), dtype=np.int32)[:, None] << _CELL_BITS
        cells = cells.reshape(-1)
        starts = _starts_of_runs(cells)
        cells, holders = cells[starts], np.diff(starts, append=len(cells))
        is_invented = _number(cells >> 2) > 0
        cells, holders = cells[is_invented], holders[is_invented]
        steps, keys = cells >> _CELL_BITS, cells % (1 << _CELL_BITS) >> 2
        self._store(np.column_stack([cells % (1 << _CELL_BITS), holders]), steps, len(memes))
        if len(cells):
            self._note_arising(rows, first, np.unique(steps[self._arose[keys] == _NOT_YET]))
            self._note_taking_hold(rows, first, cells >> 1, holders)

    def drop_last(self) -> None:
        """Forget the last step."""
        self._starts.pop()
        last = len(self._starts) - 1
        self._arose[self._arose == last] = _NOT_YET
        self._took_hold = {key: when for key, when in self._took_hold.items() if when[0] < last}

    def copy(self) -> InventionLog:
        twin = copy.copy(self)
        for name in ("_arose", "_first_parent", "_took_hold", "_starts"):
            setattr(twin, name, getattr(self, name).copy())
        twin._entries = self._entries[: self._starts[-1]].copy()
        return twin

    @property
    def lived(self) -> int:
        """How many invented memes anyone has held."""
        return int(np.count_nonzero(self._arose != _NOT_YET))

    @property
    def taken_hold(self) -> int:
        """How many have taken hold."""
        return len(self._took_hold)

    def inventions(self, skipping: int = 0) -> tuple[Invention, ...]:
        """Those that have taken hold, in that order, without the first few. A peak is the highest so far."""
        keys = list(self._took_hold)[skipping:]
        if not keys:
            return ()
        found = self._holdings(keys, self._took_hold[keys[0]][0], None)
        slots = (found.step * len(keys) + found.meme) * 2 + found.audience
        starts = _starts_of_runs(slots)
        step, meme, audience = (each[starts] for each in (found.step, found.meme, found.audience))
        holders = np.add.reduceat(found.holders, starts) * self._is_met(audience)
        order = np.lexsort((step, -holders, meme))
        peaks = order[_starts_of_runs(meme[order])].tolist()
        return tuple(
            self._invention(key, int(holders[at]), int(step[at]), int(audience[at]))
            for key, at in zip(keys, peaks, strict=True)
        )

    def holdings(self, names: Sequence[str], start: int = 0, stop: int | None = None) -> Holdings:
        """Who held these invented memes, which need not have taken hold, over a range of steps."""
        return self._holdings(list(map(self._key_of, names)), start, stop)

    def shares(self, names: Sequence[str], start: int = 0, stop: int | None = None) -> NDArray[np.float64]:
        """The same as shares, by (step, society, audience, meme)."""
        start, stop, _ = slice(start, stop).indices(len(self._starts) - 1)
        found, holders = self.holdings(names, start, stop), np.zeros((max(stop - start, 0), 2, 2, len(names)))
        holders[found.step - start, found.society, found.audience, found.meme] = found.holders
        return holders / np.where(self._sizes > 0, self._sizes, np.nan)[:, None, None]

    def _store(self, entries: NDArray[Any], steps: NDArray[np.int32], count: int) -> None:
        start = self._starts[-1]
        self._starts += (start + np.cumsum(np.bincount(steps, minlength=count))).tolist()
        if self._starts[-1] > len(self._entries):
            room = np.zeros((len(entries) + start // 2, 2), np.int32)
            self._entries = np.concatenate([self._entries[:start], room])
        self._entries[start : self._starts[-1]] = entries

    def _note_arising(self, rows: NDArray[np.int16], first: int, steps: NDArray[np.int32]) -> None:
        keys = (rows[steps, :, ::2] + self._loci).reshape(-1)
        places = np.flatnonzero(self._arose[keys] == _NOT_YET)
        places = places[_number(keys[places]) > 0]
        fresh, earliest = np.unique(keys[places], return_index=True)
        step, agent, locus, audience = np.unravel_index(places[earliest], (len(steps), *self._places.shape))
        self._arose[fresh] = first + steps[step]
        self._first_parent[fresh] = rows[steps[step], agent, 2 * locus + 1, audience]

    def _note_taking_hold(
        self, rows: NDArray[np.int16], first: int, slots: NDArray[np.int32], holders: NDArray[np.int64]
    ) -> None:
        starts = _starts_of_runs(slots)
        is_common = np.add.reduceat(holders, starts) / self._sizes.sum() >= TAKES_HOLD
        for slot in slots[starts][is_common & self._is_met(slots[starts] & 1)].tolist():
            if (key := slot % (1 << _CELL_BITS - 1) >> 1) not in self._took_hold:
                step, locus, audience = slot >> _CELL_BITS - 1, key >> _NUMBER_BITS, slot & 1
                held, parents = rows[step, :, 2 * locus : 2 * locus + 2, audience].T
                parents, counts = np.unique(parents[held == _number(key)], return_counts=True)
                self._took_hold[key] = first + step, audience, int(parents[counts.argmax()])

    def _is_met(self, audience: NDArray[Any]) -> NDArray[np.bool_]:
        """One society has no strangers."""
        return np.asarray(audience < np.count_nonzero(self._sizes))

    def _holdings(self, keys: Collection[int], start: int, stop: int | None) -> Holdings:
        start, stop, _ = slice(start, stop).indices(len(self._starts) - 1)
        starts = self._starts[start : max(stop, start) + 1]
        places = np.full(len(self._arose), -1, np.int32)
        places[list(keys)] = range(len(keys))
        cells, holders = self._entries[starts[0] : starts[-1]].T
        rows = np.flatnonzero(places[cells >> 2] >= 0)
        cells, holders = cells[rows].astype(np.int64), holders[rows].astype(np.int64)
        steps = start - 1 + np.searchsorted(starts, starts[0] + rows, side="right")
        return Holdings(steps, places[cells >> 2].astype(np.int64), cells & 1, cells >> 1 & 1, holders)

    def _key_of(self, name: str) -> int:
        for number, game in enumerate(self._games):
            if place := game.place_of(name):
                locus = WRITTEN_LOCI * number + list(game.lexicon.inventable).index(place[0])
                return locus << _NUMBER_BITS | place[1]
        raise KeyError(name)

    def _meme(self, key: int) -> tuple[Game, int, Meme]:
        number, written = divmod(key >> _NUMBER_BITS, WRITTEN_LOCI)
        game = self._games[number]
        locus = list(game.lexicon.inventable)[written]
        return game, locus, game.lexicon.meme(locus, _number(key))

    def _invention(self, key: int, holders: int, peak_step: int, peak_audience: int) -> Invention:
        game, locus, meme = self._meme(key)
        step, audience, parent = self._took_hold[key]
        return Invention(
            name=meme.name,
            game=game.name,
            locus=game.loci[locus].name,
            rule=str(meme.sentence),
            habit=meme.habit,
            arose=int(self._arose[key]),
            took_hold=step,
            audience=AUDIENCES[audience],
            peak=holders / int(self._sizes.sum()),
            peak_step=peak_step,
            peak_audience=AUDIENCES[peak_audience],
            ancestors=tuple(self._meme(each)[2].name for each in self._ancestors(key, step, parent)),
        )

    def _ancestors(self, key: int, step: int, parent: int) -> list[int]:
        line: list[int] = []
        while parent != NO_PARENT and (ancestor := key - _number(key) + parent) not in (key, *line):
            line.append(ancestor)
            if parent < FIRST_INVENTED or self._took_hold.get(ancestor, (step,))[0] < step:
                break
            parent = int(self._first_parent[ancestor]) if self._arose[ancestor] <= step else NO_PARENT
        return line


def _number(key: Any) -> Any:
    return key & (1 << _NUMBER_BITS) - 1


def _starts_of_runs(values: NDArray[Any]) -> NDArray[np.intp]:
    """Where each run of equal values starts."""
    is_start = np.ones(len(values), np.bool_)
    np.not_equal(values[1:], values[:-1], out=is_start[1:])
    return np.flatnonzero(is_start)
