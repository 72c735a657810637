import csv
import io
import random
import re

import pytest

from tableside.app.season.files import sheets_in
from tableside.night.season.seasons import Sitting
from tableside.night.spreadsheets.asking import Answers, Unclear
from tableside.night.spreadsheets.reading import MOST_RESULTS, grid_of, read_sheet
from tableside.night.spreadsheets.writing import standings_csv
from tableside.poker.errors import Malformed

NIGHTS = [
    ("2025-01-03", "Ann", 125050),
    ("2025-01-03", "Bo", -125050),
    ("2025-02-14", "Ann", -500),
    ("2025-02-14", "Cy", 500),
]


def results(sittings):
    return sorted((each.date, name, net) for each in sittings for name, net in each.nets.items())


def sheet(text, encoding="utf-8", **options):
    return read_sheet(grid_of(sheets_in(text.encode(encoding))[""], Answers(**options)))


def read(text, **options):
    return results(sheet(text, **options).sittings)


@pytest.mark.parametrize(
    "text",
    [
        "Date,Player,Net\n2025-01-03,Ann,1250.50\n2025-01-03,Bo,-1250.50\n2025-02-14,Ann,-5\n2025-02-14,Cy,5",
        'DATE,NAME,NET ($),RUNNING TOTAL\r\n1/3/25,Ann,"$1,250.50",1250.5\r\n,Bo,"($1,250.50)",-1250.5\r\n,,,\r\n'
        "2/14/25,ann,-$5.00,1245.5\r\n,Cy,+$5.00,5\r\n,Total,$0.00,",
        "\ufeffsep=;\nPokerabend\n\nDatum;Spieler;Net\n03.01.2025;Ann;1.250,50 €\n03.01.2025;Bo;−1.250,50 €\n"
        "14.02.2025;Ann;5,00-\n14.02.2025;Cy;5,-",
        "Player\tDate\tBuy-in\tCash out\nAnn\t3 Jan 2025\t20\t1270.5\nBo\tFriday, January 3rd, 2025\t1250.5\t\n"
        "Ann\t14-Feb-25\t20\t15\nCy\t2025-02-14 19:30:00\t20\t25",
        "Our 2025 season\n,3 Jan,14 Feb,Total\nAnn,1250.50,-5,1245.50\nBo,-1250.50,-,-1250.50\nCy,,5,5\n,0,0,0",
        "Rank|Player|45660|45702\n1|Ann|1250.499999999|-5\n2|Cy||5\n3|Bo|-1250.5|DNP",
        "Date,Ann,Bo,Cy,Weather,Total\n03/01/2025,1250.50,-1250.50,,wet,0\n14/02/2025,-5,,5,dry,0\nTOTALS,1245.5,-1250.5,5,,",
    ],
)
def test_one_history_however_it_was_kept(text):
    assert read(text) == NIGHTS


@pytest.mark.parametrize(
    "text",
    [
        "Name,Total\nAnn,1250\nMay,-5.50",
        'Ann,"$1,250"\nMay,(5.50)',
        "Player,2024 Total\nAnn,1250\nMay,-5.5",
        "Ann;1 250,00\nMay;-5,5",
        "#,Player,Games,Total buy-ins,Total cash-out\n1,Ann,3,50,1300\n2,May,1,5.50,0\nAverage,,2,1,1",
        "Player,Week 1,Week 2,Total\nAnn,1000,250,1250\nMay,,-5.5,-5.5\nUpdated by Bo",
    ],
)
def test_totals_go_to_the_year_that_is_given(text):
    assert read(text, year=2024) == [("2024", "Ann", 125000), ("2024", "May", -550)]


@pytest.mark.parametrize(
    ("text", "question", "answer", "date"),
    [
        ("Name,Total\nAnn,5", "year", 2020, "2020"),
        ("Exported 2026-12-25\nName,Total\nAnn,5", "year", 2020, "2020"),
        ("Name,Jan,Feb\nAnn,,5", "year", 2020, "2020-02"),
        ("Name,Date,Net\nAnn,01/02/2024,5", "first", "day", "2024-02-01"),
        ("Name,Date,Net\nAnn,01/02/2024,5", "first", "month", "2024-01-02"),
    ],
)
def test_what_the_file_does_not_say_is_asked(text, question, answer, date):
    with pytest.raises(Unclear) as asked:
        read(text)
    assert asked.value.question == question
    assert read(text, **{question: answer}) == [(date, "Ann", 500)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "It is empty"),
        ("Name,Total", "no results"),
        ("Name,Total\nAnn,5\nBo,#REF!", "Line 3: '#REF!' is not an amount"),
        ("Name,Total\nAnn,--5", "Line 2: '--5' is not an amount"),
        ("Name,Total\nAnn,12,50", "What are the amounts under column 3?"),
        ("Name;Total\nAnn;1.250", "Line 2: '1.250' could be thousands or decimals"),
        ("Name,Total\nAnn,1.250", "could be thousands or decimals"),
        ("Name,Total\nAnn,1e30", "too large"),
        ("Name,Total\n,5\nBo,3", "Line 2 is taken for a total"),
        ("Name,Net,Profit\nAnn,5,6", "What are the amounts under 'Profit'?"),
        ("Name,Buy-in,Rebuys,Cash-out\nAnn,20,1,50", "What are the amounts under 'Rebuys'?"),
        ("Name,Date,Net\nAnn,2025-02-30,5", "Line 2: '2025-02-30' is not a date in the calendar"),
        ("Name,Jan-25\nAnn,5", "Line 1: 'Jan-25' could end in a day or a year"),
        ("Name,2025-01-03,Total\nAnn,5,7", "Line 2 comes to 5.00 by '2025-01-03', which does not fit 7.00"),
        pytest.param("Name,Total\n" + "A,1\n" * (MOST_RESULTS + 1), "over the limit", id="too many"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(text, cause):
    with pytest.raises(Malformed, match=re.escape(cause)):
        read(text, year=2025)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["José", "Renée", "Jürgen", "Zoë", "Ñu", "Åsa Østby", "O’Neil", "Ça", "Æ", "Šime"])
def test_each_way_that_excel_saves_text_gives_the_same_names(encoding, name):
    for text in (f"Name;Total\n{name};5", f"Date\tPlayer\tNet\r\n09.01.2025\t{name}\t12,50 €\r\n"):
        (sitting,) = sheet(text, encoding, year=2025).sittings
        assert list(sitting.nets) == [name]


@pytest.mark.parametrize("loss", ["-€20", "\N{MINUS SIGN}20"])
def test_signs_in_a_short_utf8_file_are_not_taken_for_windows_letters(loss):
    (sitting,) = sheet(f"Player,Total\nZoë,€20\nBo,{loss}", year=2025).sittings
    assert sitting.nets == {"Zoë": 2000, "Bo": -2000}


@pytest.mark.parametrize(
    "text",
    [
        "Date,Player,Running total\n2026-01-09,Ann,20\n2026-01-09,Bo,-20\n2026-02-06,Ann,25\n2026-02-06,Bo,-25",
        "Ours\n\nDATE;PLAYER;CUMULATIVE\n06.02.2026;Ann;25\n06.02.2026;Bo;-25\n\n09.01.2026;Ann;20\n09.01.2026;Bo;-20",
        "Running totals\nPlayer,2026-01-09,2026-02-06\nAnn,20,25\nBo,-20,-25",
        "Date,Player,Net,Running total\n2026-01-09,Ann,20,20\n,Bo,-20,-20\n2026-02-06,Ann,5,25\n,Bo,-5,-25",
    ],
)
def test_running_totals_are_read_by_their_differences(text):
    assert sorted(read(text)) == sorted(read("Date,Ann,Bo\n2026-01-09,20,-20\n2026-02-06,5,-5"))


def test_a_total_for_the_year_to_date_starts_again_each_year():
    ytd = sheet("Date,Player,YTD\n2025-12-01,Ann,20\n2026-01-09,Ann,5\n2026-02-06,Ann,7")
    assert [sitting.nets["Ann"] for sitting in ytd.sittings] == [2000, 500, 200]


LEDGER = """player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net
"Di's tablet",d4,2026-03-07T02:10:00.000Z,2026-03-07T03:00:00.000Z,1000,250,0,-750
Di,d4,2026-03-07T01:00:00.000Z,2026-03-07T02:00:00.000Z,1000,0,0,-1000
Ed,e5,2026-03-07T01:00:01.000Z,,1000,,2750,1750
Flo,f6,,2026-03-07T00:59:00.000Z,500,500,0,0
"""


@pytest.mark.parametrize(
    "text",
    [
        LEDGER,
        LEDGER.replace(",", ";"),
        "Friday\n\n" + LEDGER.replace("\n", "\n\n"),
        LEDGER.replace("2026-03-07T", "07.03.2026 "),
    ],
)
def test_a_poker_now_ledger_is_one_night_with_one_result_for_each_player(text):
    (night,) = sheet(text).sittings
    assert (night.date, night.nets) == ("2026-03-07", {"Di": -1750, "Ed": 1750, "Flo": 0})


def test_a_poker_now_ledger_in_whole_units_and_in_another_time_zone():
    (night,) = sheet(LEDGER, in_cents=False, utc_offset=-300).sittings
    assert (night.date, night.nets["Ed"]) == ("2026-03-06", 175_000)
    assert sheet(LEDGER.replace(",1750", ",17.50").replace("-750", "-7.50")).sittings[0].nets["Ed"] == 1750


def test_the_export_has_a_player_with_only_snack_points_and_reads_back():
    sittings = [Sitting("2026-01-09", {"Ann": 500, "Bo": -500})]
    text = sheets_in(standings_csv(sittings, {"Ann": 1, "Cy": 4}))[""]
    assert text.splitlines()[-1] == '"Cy","","",4,""'
    assert sheet(text).sittings == sittings


def test_whatever_is_left_out_is_said():
    assert sheet("Name,Total,Town\nAnn,5,Ely\nBo,,Rye\nTotal,5", year=2025).notes == [
        "Columns that are left out: 'Town'.",
        "Line 3 is left out.",
        "Line 4 is left out: it is a total.",
    ]


def test_thirds_are_rounded_and_the_night_still_cancels():
    thirds = sheet("Date,Di,Ed,Flo,Gil\n2026-05-01,3.3333,3.3333,3.3333,-10")
    assert thirds.sittings[0].nets == {"Di": 334, "Ed": 333, "Flo": 333, "Gil": -1000}
    assert "Di gets the odd cent" in thirds.notes[0]


def test_a_poker_now_table_that_is_kept_from_week_to_week_gives_a_night_for_each_game():
    again = LEDGER.split("\n", 1)[1].replace("03-07", "03-14").replace("T0", "T1").replace(".000Z", "+10:00")
    assert [(each.began, each.nets["Ed"]) for each in sheet(LEDGER + again).sittings] == [
        ("2026-03-07T00:59", 1750),
        ("2026-03-14T00:59", 1750),
    ]


NAMES = [
    "=1+1",
    "+Bo",
    "-Cy",
    "@Di",
    "＝A1",
    "007",
    "May 5",
    "'Tis",
    "Total",
    "TRUE",
    'a";=b',
    "李雷",
    "نور",
    "Name",
    "#1",
]


@pytest.mark.parametrize("seed", range(20))
def test_exported_standings_come_back_to_the_cent_and_names_stay_text(seed):
    rng = random.Random(seed)
    dates = sorted(rng.choices(["2024", "2025-03", "2025-03-01", "2025-04-02", "2026-01-09"], k=rng.randint(1, 6)))
    sittings = [Sitting(date, {name: rng.randint(-(10**6), 10**6) for name in rng.sample(NAMES, 9)}) for date in dates]
    data = standings_csv(sittings, {})
    assert results(read_sheet(grid_of(sheets_in(data)[""], Answers())).sittings) == results(sittings)
    for separator in ",;":
        rows = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator)
        texts = [cell for row in rows for cell in row if not re.fullmatch(r"[-\d.]*", cell)]
        assert texts and not any(cell.startswith(tuple("=+-@＝")) for cell in texts)
