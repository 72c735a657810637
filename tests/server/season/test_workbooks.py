"""Workbooks, as openpyxl and odfpy write them."""

import zipfile
from datetime import date
from io import BytesIO

import openpyxl
import pytest
from odf import opendocument, table, text

ROWS = [
    ["Our games"],
    [],
    ["Date", "Player", "Net"],
    [date(2026, 1, 9), "Renée", 12.5],
    [date(2026, 1, 9), "Bo", -12.5],
]


def xlsx(sheets, far=None):
    book, file = openpyxl.Workbook(), BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if far:
        sheet[far] = 1
    book.save(file)
    return file.getvalue()


def ods(sheets):
    def cell(value):
        kind = {date: {"valuetype": "date", "datevalue": str(value)}, float: {"valuetype": "float", "value": value}}
        made = table.TableCell(**kind.get(type(value), {"valuetype": "string"}))
        made.addElement(text.P(text=str(value)))
        return made

    book, file = opendocument.OpenDocumentSpreadsheet(), BytesIO()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row or [""]:
                line.addElement(cell(value))
    book.write(file)
    return file.getvalue()


def preview(host, data, **query):
    return host.post("/api/season/import", data=data, query_string=query).json


@pytest.mark.parametrize("saved", [xlsx, ods])
def test_the_host_picks_among_the_sheets_that_have_results(host, saved):
    data = saved({"Read me": [["Ask Ann"]], "Nights": ROWS, "2024": [["Player", "Total"], ["Cy", 1250.0]]})
    assert [each["answer"] for each in preview(host, data)["choices"]] == [{"sheet": "Nights"}, {"sheet": "2024"}]
    first = preview(host, data, step=0, sheet="Nights")
    assert (first["sheet"], first["sheets"], first["from"]) == ("Nights", ["Read me", "Nights", "2024"], "2026-01-09")
    assert {each["name"]: each["added"] for each in first["players"]} == {"Renée": "12.50", "Bo": "-12.50"}
    other = preview(host, data, sheet="2024")
    assert (other["from"], other["sum"], other["grid"]["columns"]) == ("2024", "1250.00", ["player", "result"])


def test_a_calendar_is_passed_over_and_a_table_need_not_start_in_the_corner(host):
    days = [date(2026, 1, 9), date(2026, 2, 6)]
    calendar = [["No.", "Date", "Where"], *([n, day, "Ely"] for n, day in enumerate(days, 1))]
    money = [[], [None, None, *days], [None, "Di", 4, 3], [None, "Ed", -4, -3]]
    read = preview(host, xlsx({"Dates": calendar, "Money": money}))
    assert (read["sheet"], read["players"][0]["added"]) == ("Money", "7.00")


def test_a_formulas_error_is_not_taken_for_a_blank(host):
    assert preview(host, xlsx({"Nights": [*ROWS, [date(2026, 1, 9), "Cy", "#REF!"]]}))["cell"] == "#REF!"


@pytest.mark.parametrize("far", ["XFD1048576", "Z30000"])
def test_a_workbook_with_too_many_cells_is_refused(host, far):
    assert "500,000 cells" in preview(host, xlsx({"Nights": ROWS}, far))["error"]


def test_a_workbook_that_unpacks_too_large_or_is_damaged_is_refused(host):
    whole = xlsx({"Nights": ROWS})
    with zipfile.ZipFile(file := BytesIO(whole), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(11 * 2**20))
    assert "limit of 10 MB" in preview(host, file.getvalue())["error"]
    assert "not a workbook that can be read" in preview(host, whole[:-100])["error"]
