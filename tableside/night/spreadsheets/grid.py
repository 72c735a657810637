"""A sheet with what each column and line is taken for, and whether its own totals bear that out."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from tableside.night.amounts import written
from tableside.night.names import name_key
from tableside.night.spreadsheets.asking import Answers, ColumnRole, LineRole, Unclear, columns_as, lines_as
from tableside.night.spreadsheets.cells import Amounts, is_date
from tableside.night.spreadsheets.lines import Line, unreadable
from tableside.poker.errors import Malformed
from tableside.poker.words import listed

_ROUNDING = 1  # Cents. A total is of the exact amounts, and a cell may show them rounded.


@dataclass
class Grid:
    lines: Sequence[Line]
    separator: str
    answers: Answers
    title: str  # The sheet's name, and whatever stands over the headings.
    header: Line
    columns: list[ColumnRole] = field(default_factory=list)
    taken: dict[int, LineRole] = field(default_factory=dict)  # By line number.
    doubt: Unclear | None = None
    is_ledger: bool = False  # Poker Now's.

    @cached_property
    def body(self) -> list[Line]:
        return [line for line in self.lines if line.number > self.header.number]

    @cached_property
    def amounts(self) -> Amounts:
        labels = self.having("player", "date")
        cells = (cell for line in self.body for n, cell in enumerate(line.cells) if n not in labels)
        return Amounts(cells, self.separator)

    @property
    def results(self) -> list[Line]:
        return [line for line in self.body if self.taken[line.number] == "results"]

    @property
    def counted(self) -> list[int]:
        """The columns that results come from. Any other amounts only check them."""
        pair = self.having("buy-in", "cash-out") if self.having("buy-in") and self.having("cash-out") else []
        return self.having("result") or pair or self.having("running", "yearly")

    @property
    def dates_across(self) -> bool:
        return not self.having("date") and any(is_date(self.header(n)) for n in self.counted)

    def having(self, *roles: ColumnRole) -> list[int]:
        return [n for n, role in enumerate(self.columns) if role in roles]

    def named(self, *columns: int) -> str:
        names = [repr(self.header(n)[:40]) if self.header(n) else f"column {n + 1}" for n in columns]
        return listed(names if len(names) < 7 else [*names[:5], f"{len(names) - 5} more"])

    def figures(self, line: Line, columns: Sequence[int]) -> dict[int, Decimal]:
        """Those that the line has, with buy-ins as losses."""
        found = {}
        for n in filter(line, columns):
            try:
                cents = self.amounts.read(line(n))
            except Malformed as error:
                raise unreadable(line, n, error) from error
            if cents is not None:
                found[n] = -abs(cents) if self.columns[n] == "buy-in" else cents
        return found

    def agrees_with(self, role: ColumnRole, *columns: int) -> bool:
        """Takes the columns for that, if every line's figures then check out."""
        before = self.columns
        self.columns = [role if n in columns else each for n, each in enumerate(before)]
        try:
            self.check_columns()
        except Malformed:
            self.columns = before
        return self.columns is not before

    def check_columns(self) -> None:
        counted, pair = self.counted, self.having("buy-in", "cash-out")
        is_running = any(self.columns[n] in ("running", "yearly") for n in counted)
        running = [] if is_running else self.having("running", "yearly")
        checks = [[n] for n in (*self.having("total"), *running)]
        if pair != counted and self.having("buy-in") and self.having("cash-out"):
            checks.append(pair)
        player, lines = next(iter(self.having("player")), None), self.results
        for check in checks:
            said = [(line, sum(found.values())) for line in lines if (found := self.figures(line, check))]
            # A running total is the line's result on top of nothing, or of another of that player's.
            others = Counter((name_key(line(player)), round(figure)) for line, figure in said if check[0] in running)
            for line, figure in said:
                name = name_key(line(player))
                own = list(self.figures(line, counted).values()) or [Decimal(0)]
                # Running totals end at the total, whichever way the dates go.
                gaps = [round(figure - made) for made in ((own[0], own[-1]) if is_running else (sum(own),))]
                near = {gap + slip for gap in gaps for slip in (-_ROUNDING, 0, _ROUNDING)}
                if not any(not gap or others[name, gap] > (gap == round(figure)) for gap in near):
                    raise Unclear(
                        "column",
                        f"Line {line.number} comes to {written(round(sum(own)))} by {self.named(*counted)}, which does "
                        f"not fit {written(round(figure))} by {self.named(*check)}. Which is right?",
                        {
                            f"Go by {self.named(*counted)}": columns_as("out", *check),
                            f"Go by {self.named(*check)}": columns_as("out", *counted)
                            | (columns_as("result", *check) if self.columns[check[0]] == "total" else {}),
                        },
                    )

    def check_lines(self) -> None:
        """A line of totals is of all the lines, or of those since the last one."""
        columns = self.having("result", "buy-in", "cash-out")
        whole, part, said = defaultdict[int, Decimal](Decimal), defaultdict[int, Decimal](Decimal), []
        for line in self.body:
            if self.taken[line.number] == "total":
                said.append((line, part))
                part = defaultdict(Decimal)
            elif self.taken[line.number] == "results":
                for n, cents in self.figures(line, columns).items():
                    whole[n] += cents
                    part[n] += cents
        for line, part in said:
            for n, cents in self.figures(line, columns).items():
                if min(abs(cents - whole[n]), abs(cents - part[n])) > _ROUNDING:
                    raise Unclear(
                        "line",
                        f"Line {line.number} is taken for a total, and has {line(n)[:40]} under {self.named(n)}, "
                        f"but that column adds up to {written(round(whole[n]))}.",
                        {f"Leave out line {line.number}": lines_as("out", line.number)},
                    )
