import json
import logging
from pathlib import Path

import docx
import openpyxl
import pytest
from click.testing import CliRunner
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

import fastseg
from fastseg.agenda.reading.items import as_agenda
from fastseg.cli.main import main
from fastseg.errors import FastsegError, ParameterError, ReadError
from fastseg.picking.headings import AgendaItem, walk

FILES = Path(__file__).with_name("files")
EXPECTED = json.loads((FILES / "expected.json").read_text("utf-8"))
FLAT = "Warehouse roof | Hiring | Mobile app"
NESTED = "Warehouse roof [Quote | Scaffolding] | Hiring | Mobile app"
FLAT_JA = "倉庫の屋根について | 採用計画 | アプリの不具合"
NESTED_JA = "開会 | 議題 [倉庫の屋根について | 採用計画] | その他 | 閉会"


def shown(items):
    return " | ".join(f"{item.title} [{shown(item.children)}]" if item.children else item.title for item in items)


@pytest.fixture
def read(tmp_path):
    def read(text, name="agenda.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return shown(as_agenda(tmp_path / name))

    return read


@pytest.mark.parametrize(
    "text",
    [
        "Warehouse roof\nHiring\nMobile app",
        "\r\n\r\nWarehouse roof  \r\n\r\nHiring\r\n\r\nMobile app\r\n",
        "Northbay Logistics\n\nWarehouse roof\nHiring\nMobile app",
        "Operations meeting\nMonday 4 January 2027, 10:00\nWarehouse roof\nHiring\nMobile app",
        "Northbay\n4 January 2027\nWarehouse roof\nHiring\nMobile app",
        "Northbay\nDate: 4 Jan\nChair: Mira\nAttendees: Mira, Tobias\nWarehouse roof\nHiring\nMobile app",
        "Agenda: Warehouse roof; Hiring; Mobile app",
        "1. Warehouse roof 2. Hiring 3. Mobile app",
        "1. Warehouse roof\n2) Hiring\n 3 - Mobile app",
        "1.Warehouse roof\n2.Hiring\n3.Mobile app",
        "1.\tWarehouse roof\n2.\tHiring\n3.\tMobile app",
        "1.\nWarehouse roof\n2.\nHiring\n3.\nMobile app",
        "1 Warehouse roof\nSee the roofer's report\n2 Hiring\n3 Mobile app\nMira Okonde, Clerk",
        "I. Warehouse roof\nII. Hiring\nIII. Mobile app",
        "Item 1: Warehouse roof\nItem 2: Hiring\nItem 3: Mobile app",
        "Hi all,\nHere is the agenda for Monday:\n- Warehouse roof\n- Hiring\n- Mobile app\nThanks,\nMira",
        "Board\nTuesday, March 4, 2027\n6:00 PM\nRoom 2\n\nI. Warehouse roof\nII. Hiring\nIII. Mobile app",
        "8am Tokyo, 7pm Boston\n## Agenda\n10:00 1. Warehouse roof\n10:10 Hiring\n10:20 2. Mobile app",
        "10:00\nWarehouse roof\n10:15 - 10:30\nHiring\n10:30\nMobile app",
        "No\tMatter\tLead\n1\tWarehouse roof\tMira\n2\tHiring\tZoë\n3\tMobile app\tZoë",
        "Warehouse roof – to receive the roofer's report, and to agree the cost of the work\nHiring\nMobile app",
        "• Warehouse roof\n• Hiring\n• Mobile app",
        "- [ ] Warehouse roof\n- [x] **Hiring**\n- ~~Parking~~\n* Mobile app\n- _Add your item here_",
        "Northbay\nYou are invited to attend.\n\nAttendees:\n- Mira\n- Tobias\n\n1. Warehouse roof\n2. Hiring\n"
        "3. Mobile app",
        "Present\n1. Mira\n2. Tobias\n\nAGENDA\n1. Warehouse roof\n2. Hiring\n3. Mobile app\n\nAttachments:\n- Quote",
        "1. Warehouse roof (Mira, 10 min)\n2. Hiring [5m] @tobias\n3. Mobile app - Owner: Zoë",
        "1. Warehouse roof (Mira)\n2. Hiring (Tobias Lindqvist / Zoë)\n3. Mobile app",
        "1. Warehouse roof – Mira – 10 mins\n2. Hiring – Tobias – 5 mins\n3. Mobile app ....... Zoë",
        "1. Warehouse roof\n   Owner: Mira\n   To approve the quote.\n2. Hiring\n   - Time: 5 min\n3. Mobile app",
        "10:00 Warehouse roof\n10:15-10:30 Hiring\n10.30am - Mobile app",
        "9:00 AM – 9:15 AM: Warehouse roof (Mira)\n9:15 AM – 9:30 AM: Hiring (All)\n9:30 AM: Mobile app (Zoë)",
        "- (10 min) Warehouse roof\n- [5 min] Hiring\n- 15 min: Mobile app",
        "10:00\tWarehouse roof\tMira\n10:15\tHiring\tTobias\n10:30\tMobile app\tZoë",
        "Warehouse roof | Mira | 10 min\nHiring | Tobias | 5 min\nMobile app | Zoë | 5 min",
        "Time\tLead\tTopic\n10:00\tMira\tWarehouse roof\n\tTobias\tHiring\n10:30\tZoë\tMobile app",
        "# Ops\n\n| Item | Description | Owner |\n|---|:--|--|\n| 1 | Warehouse roof | Mira |\n| 2 | Hiring | |\n"
        "| 3 | Mobile app | Zoë |",
        "| 10:00 | Mira | Warehouse roof |\n| 10:15 | Tobias | Hiring |\n| 10:30 | Zoë | Mobile app |",
        "# Northbay\n\n## Warehouse roof\nIt leaks.\n\n## Hiring\n\n## Mobile app\n\n## Attendees\n- Mira",
        "---\ntitle: Ops\n---\n# Agenda\n<!-- one a line -->\n### 1. Warehouse roof\n### 2. Hiring\n### 3. Mobile app",
        "Northbay\n========\n\n1. Warehouse roof\n1. Hiring\n1. Mobile app\n\n---\nNext meeting: 11 January",
        "### Meeting Info\n* [Jan 4, 14:00 UTC](https://example.org/t)\n* Stream: https://example.org\n\n### Agenda\n"
        "* [Warehouse roof](https://example.org/1)\n* Hiring ([context](https://example.org/2))\n"
        "* `Mobile app` -- https://example.org/3\n\n### Decisions\n* None yet",
    ],
)
def test_a_list_as_people_type_it(read, text):
    assert read(text) == FLAT


@pytest.mark.parametrize(
    "text",
    [
        "Warehouse roof\n  Quote\n  Scaffolding\nHiring\nMobile app",
        "Warehouse roof\n\tQuote\n\tScaffolding\nHiring\nMobile app",
        "Warehouse roof\n- Quote\n- Scaffolding\nHiring\nMobile app",
        "- Warehouse roof:\n    - Quote\n    - Scaffolding\n- Hiring\n- Mobile app",
        "1. Warehouse roof\na) Quote\nb) Scaffolding\n2. Hiring\n3. Mobile app",
        "1. Warehouse roof\n   1. Quote\n   2. Scaffolding\n2. Hiring\n3. Mobile app",
        "1.0 Warehouse roof\n1.1 Quote\n1.2 Scaffolding\n2.0 Hiring\n3.0 Mobile app",
        "# Ops\n## Agenda\n### Warehouse roof\n- Quote\n- Scaffolding\n### Hiring\n### Mobile app\n## Notes\nNone",
        "| # | Topic |\n|-|-|\n| 1 | Warehouse roof |\n| 1.1 | Quote |\n| 1.2 | Scaffolding |\n| 2 | Hiring |\n"
        "| 3 | Mobile app |",
        "Topic | Who\n--|--\nWarehouse roof<br>- Quote<br>- Scaffolding | Mira\nHiring | Zoë\nMobile app | Zoë",
    ],
)
def test_a_nested_list(read, text):
    assert read(text) == NESTED


@pytest.mark.parametrize(
    "text",
    [
        "倉庫の屋根について\n採用計画\nアプリの不具合",
        "第3回 運営会議\n2027年1月4日（月）10:00〜\n倉庫の屋根について\n採用計画\nアプリの不具合",
        "議題1 倉庫の屋根について\n議題２：採用計画\n【議題3】アプリの不具合",
        "議事日程（第１号）\n令和９年１月４日（月曜日）午前10時開議\n日程第１　倉庫の屋根について\n"
        "日程第２　採用計画\n日程第三　アプリの不具合",
        "議題1　倉庫の屋根について　担当：田中　10分\n議題2　採用計画（佐藤）10分\n議題3　アプリの不具合　鈴木",
        "①倉庫の屋根について（10分）\n②採用計画（担当：田中）\n③アプリの不具合　鈴木さん　5分",
        "・倉庫の屋根について（田中）\n・採用計画（総務部）\n・アプリの不具合【佐藤・5分】",
        "10:00〜10:15　倉庫の屋根について\n10:15〜10:30　採用計画\n10時30分〜 アプリの不具合",
        "■日時\n1月4日 10:00\n■参加者\n田中、佐藤\n■議題\n・倉庫の屋根について\n・採用計画\n・アプリの不具合\n"
        "■配布資料\n・見積書",
        "運営会議のご案内\n記\n１．日　時　1月4日\n２．場　所　本社\n３．議　題\n（１）倉庫の屋根について\n"
        "（２）採用計画\n（３）アプリの不具合\n以上",
        "【日時】1月4日\n【場所】本社\n【議題】\n1．倉庫の屋根について・・・資料1\n2．採用計画（資料2）\n"
        "3．アプリの不具合",
        "| 時間 | 内容 | 担当 |\n|--|--|--|\n| 10分 | 倉庫の屋根について | 田中 |\n| 5分 | 採用計画 | 佐藤 |\n"
        "| 5分 | アプリの不具合 | 鈴木 |",
    ],
)
def test_a_japanese_list(read, text):
    assert read(text) == FLAT_JA


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_japanese_order_of_business(read, encoding):
    text = (
        "第３回運営委員会　次第\n\n　　　　　日時：令和９年１月４日\n　　　　　場所：本社会議室\n\n１　開　会\n"
        "２　議　題\n"
        "（１）倉庫の屋根について\n（２）採用計画\n３　その他\n４　閉　会\n\n＜配布資料＞\n資料１　見積書\n"
        "資料２　求人票\n"
    )
    assert read(text, encoding=encoding) == NESTED_JA


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "1. Apologies\n2. Minutes\n3. Venue\n4. Date of next meeting",
            "Apologies | Minutes | Venue | Date of next meeting",
        ),
        ("Minutes of the last meeting\nLocation\nNotes", "Minutes of the last meeting | Location | Notes"),
        ("Roof\n5 year plan\n2027 budget\n3D printer", "Roof | 5 year plan | 2027 budget | 3D printer"),
        (
            "- App (Android)\n- Budget (Q3)\n- Move standup to 9:30",
            "App (Android) | Budget (Q3) | Move standup to 9:30",
        ),
        ("- Updates - Zebra\n- Updates - Frost", "Updates - Zebra | Updates - Frost"),
        ("- Roof - Update\n- Hiring - Planning", "Roof - Update | Hiring - Planning"),
        ("1. 予算（案）\n2. 事業計画（案）\n3. 3分野の統合", "予算（案） | 事業計画（案） | 3分野の統合"),
        ("日程第１　議案第53号　市税条例の改正\n日程第２　会期の決定", "議案第53号　市税条例の改正 | 会期の決定"),
        ("Welcome\n1. Roof\n2. Hiring\nAny other business", "Welcome | Roof | Hiring | Any other business"),
        (
            "Old business:\n1. Roof\nNew business:\n2. Hiring\n3. App",
            "Old business [Roof] | New business [Hiring | App]",
        ),
        ("報告事項\n1. 売上\n2. 採用\n議題\n1. 屋根", "報告事項 [売上 | 採用] | 議題 [屋根]"),
        ("- https://example.org/app/pull/517\n- Roof", "app pull 517 | Roof"),
        ("1. Roof\n   g. Gutter\n   h. Drain\n   i. Tarp\n   j. Quote", "Roof [Gutter | Drain | Tarp | Quote]"),
        (
            "1. To consider the quotation for repairing the roof\n   of the warehouse\n2. Hiring",
            "To consider the quotation for repairing the roof of the warehouse | Hiring",
        ),
    ],
)
def test_what_only_looks_like_a_detail_is_kept(read, text, expected):
    assert read(text) == expected


@pytest.mark.parametrize("name", EXPECTED)
def test_the_sample_files(name):
    assert [item.title for _, item in walk(fastseg.read_agenda(FILES / name))] == EXPECTED[name]


@pytest.mark.parametrize(
    "text",
    [
        "Northbay\nCall details\n\nRoof\nHiring",
        "Northbay\nMeeting details\n\nRoof\nHiring",
        "# Ops\n## Getting in\n- https://zoom.us/j/1\n- 14:00 UTC / 9am EST\n## This week\n- Roof\n- Hiring",
        "# Ops\n## How to join\n- Ring the bell\n## Ground rules\n- Be kind\n## This week\n- Roof\n- Hiring",
        "## Attendees (so far)\n- Mira\n## Agenda\n> - Keep it short\n\n1. Roof\n1. Hiring\n1. *ADD YOUR AGENDA ABOVE*",
        "- Roof\n- Hiring\n- To add an item, edit this page\n- Join by phone: 555 0100",
        "# Ops\n## Day 1\n_9:00-11:30, Hall A_\n- Roof\n- None\n- TBD\n## Tuesday, 5 January\n- Hiring",
        "Monday\n- Roof\nTuesday\n- Hiring",
        "Venue\n  Head office\n\n1. Roof\n2. Hiring",
        "1. Roof\n   - [Slides](a.pdf)\n   - [Spec PR](https://example.org/1)\n2. Hiring",
        "## Roof\n10 min\n## Hiring\nTBD",
    ],
)
def test_logistics_are_no_items(read, text):
    assert read(text) == "Roof | Hiring"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- Venue\n- Roof", "Venue | Roof"),
        ("- Roof\n- Venue\n  - Quote\n- Date", "Roof | Venue [Quote] | Date"),
        ("## Roof\n## Venue\n## Hiring", "Roof | Venue | Hiring"),
        ("1. 会場\n2. 日時\n3. 予算", "会場 | 日時 | 予算"),
        ("5 year plan\n10 year plan", "5 year plan | 10 year plan"),
        ("10:00 5 year plan\n10:30 Roof", "5 year plan | Roof"),
        (
            "- Deploy within 24 hours\n- Reply in 30 minutes\n- Roof, 1 hour",
            "Deploy within 24 hours | Reply in 30 minutes | Roof",
        ),
        ("- Update on @defer\n- Roof led by @mira and @zoe", "Update on @defer | Roof"),
        ("- Update on @defer & @stream\n- Roof @mira & @zoe", "Update on @defer & @stream | Roof"),
        ("- Quotes (https://example.org/1) for the roof\n- App (example.org/pull/2)", "Quotes for the roof | App"),
        ("- Roof - Mira Okonde slides\n- App - Bo Lind (remote), Cy Dahl", "Roof | App"),
        ("- Sales - Quarterly slides\n- App", "Sales - Quarterly slides | App"),
        ("- Monday opening hours\n- Move the call to 14:00 UTC", "Monday opening hours | Move the call to 14:00 UTC"),
        ("- Projects\n-- Roof\n-- App\n- Hiring", "Projects [Roof | App] | Hiring"),
    ],
)
def test_a_title_keeps_what_is_its_own(read, text, expected):
    assert read(text) == expected


def test_bills_taken_together_are_one_item_and_a_wrapped_title_is_whole(tmp_path):
    first = "議案第６１号　重要伝統的建造物群保存地区における市税条例及び都市計"
    text = f"日程第１　{first}\n{'　' * 12}画税条例の特例\n{'　' * 5}議案第６２号　防災会議条例\n日程第２　会期の決定"
    (tmp_path / "a.txt").write_text(text, "utf-8")
    bills, _ = fastseg.read_agenda(tmp_path / "a.txt")
    assert bills == AgendaItem(f"{first}画税条例の特例", notes="議案第６２号 防災会議条例")


@pytest.mark.parametrize(
    ("text", "notes", "minutes"),
    [
        ("1. Roof (Mira, 10 min)\n2. Hiring", "(Mira, 10 min)", 10),
        ("10:00-10:45 Roof\n10:45-11:00 Hiring", "10:00-10:45", 45),
        ("- [Roof](https://example.org/pull/517)\n- Hiring", "https://example.org/pull/517", None),
        ("1. Roof\n   Owner: Mira\n   To approve the quote.\n2. Hiring", "Owner: Mira; To approve the quote.", None),
        ("|Time|Topic|Lead|\n|1.5 hours|Roof|Mira|\n|5 min|Hiring|Bo|", "1.5 hours Mira", 90),
    ],
)
def test_what_a_title_loses_is_kept_beside_it(tmp_path, text, notes, minutes):
    (tmp_path / "a.md").write_text(text)
    assert fastseg.read_agenda(tmp_path / "a.md")[0] == AgendaItem("Roof", (), notes, minutes)


def test_items_that_are_passed_back_keep_their_notes_and_their_file(tmp_path):
    path = tmp_path / "a.md"
    path.write_text("- Works\n  - Roof (Mira, 5 min)\n- Hiring")
    chosen = list(fastseg.read_agenda(path)[0].children)
    assert as_agenda(chosen) == (AgendaItem("Roof", (), "(Mira, 5 min)", 5),)
    with pytest.raises(FastsegError, match="it is the agenda itself"):
        fastseg.segment(["Let us talk about the roof."], agenda=chosen).save(path)


def test_the_command_shows_items_notes_and_what_was_left_out(tmp_path):
    (tmp_path / "a.md").write_text("Date: Monday\n1. Roof (Mira, 5 min)\n   - Quote\n2. Hiring\x1b[2J")
    shown_lines = CliRunner().invoke(main, ["agenda", str(tmp_path / "a.md")]).stdout.splitlines()
    assert shown_lines[:3] == ["1 Roof", "  notes: (Mira, 5 min)", "  1.1 Quote"]
    assert "\x1b" not in shown_lines[3]
    assert shown_lines[4:] == ["", "Left out:", "  Date: Monday"]


def test_the_lines_that_are_not_items_are_named(read, caplog):
    with caplog.at_level(logging.INFO, "fastseg"):
        read("Northbay\nDate: Monday\n1. Roof\n2. Hiring")
    assert "has 2 agenda items; not taken as items: 'Northbay', 'Date: Monday'" in caplog.text


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_csv(read, separator):
    text = 'Ops meeting,,\n,,\nNo,Topic,Owner\n1,Warehouse roof,"Mira"\n,,\n2,Hiring,\n3,Mobile app,Zoë\n'
    assert read(text.replace(",", separator), "agenda.csv") == FLAT


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [
        ["Ops"],
        ["Date", "4 Jan"],
        [],
        ["No", "Topic", "Min"],
        *[[1, title, 5] for title in FLAT.split(" | ")],
    ]:
        book.active.append(row)
    book.save(tmp_path / "agenda.xlsx")
    assert shown(as_agenda(tmp_path / "agenda.xlsx")) == FLAT


def as_styles(document):
    for title in ["Warehouse roof", "Quote", "Scaffolding", "Hiring\tTobias\t5 min", "Mobile app"]:
        document.add_paragraph(title, "List Bullet 2" if title in ("Quote", "Scaffolding") else "List Number")


def as_levels(document):
    numbering, namespace = document.part.numbering_part.element, nsdecls("w")
    levels = "".join(f'<w:lvl w:ilvl="{level}"><w:numFmt w:val="decimal"/></w:lvl>' for level in (0, 1))
    numbering.insert(0, parse_xml(f'<w:abstractNum {namespace} w:abstractNumId="77">{levels}</w:abstractNum>'))
    numbering.append(parse_xml(f'<w:num {namespace} w:numId="77"><w:abstractNumId w:val="77"/></w:num>'))
    for title, level in {"Warehouse roof": 0, "Quote": 1, "Scaffolding": 1, "Hiring": 0, "Mobile app": 0}.items():
        listed = f'<w:numPr {namespace}><w:ilvl w:val="{level}"/><w:numId w:val="77"/></w:numPr>'
        document.add_paragraph(title)._p.get_or_add_pPr().append(parse_xml(listed))
    document.add_paragraph("Mira Okonde, Clerk")


def as_headings(document):
    for title, level in {"Warehouse roof": 1, "Quote": 2, "Scaffolding": 2, "Hiring": 1, "Mobile app": 1}.items():
        document.add_heading(title, level)
        document.add_paragraph("To be discussed.")


def as_table(document):
    table = document.add_table(4, 3)
    rows = ["Time,Item,Owner", "10:00,Warehouse roof,Mira", "10:15,Hiring,Tobias", "10:30,Mobile app,Zoë"]
    for row, cells in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, cells.split(","), strict=True):
            cell.text = text
    for title in ("Quote", "Scaffolding"):
        table.cell(1, 1).add_paragraph(title, "List Bullet")


@pytest.mark.parametrize("write", [as_styles, as_levels, as_headings, as_table])
def test_a_word_document(tmp_path, write):
    document = docx.Document()
    document.add_heading("Northbay Logistics", 0)
    details = document.add_table(2, 2)
    for cell, text in zip(details._cells, ["Date", "4 January", "Attendees", "Mira, Tobias"], strict=True):
        cell.text = text
    document.add_paragraph()
    write(document)
    document.save(tmp_path / "agenda.docx")
    assert shown(as_agenda(str(tmp_path / "agenda.docx"))) == NESTED


@pytest.mark.parametrize(
    "value",
    [
        ["Warehouse roof", ["Quote", "Scaffolding"], " Hiring\n", "", "Mobile app"],
        {"Warehouse roof": ["Quote", "Scaffolding"], "Hiring": [], "Mobile app": None},
        ({"Warehouse roof": ("Quote", "Scaffolding")}, "Hiring", AgendaItem("Mobile app")),
        iter([("Warehouse roof", ["Quote", "Scaffolding"]), "Hiring", "Mobile app"]),
    ],
)
def test_a_list_in_a_program(value):
    items = as_agenda(value)
    assert shown(items) == NESTED
    assert as_agenda(items) == items


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([], "has no items"),
        ([" "], "has no items"),
        (3, "a path or a list of str, not 3"),
        ({"Roof"}, "a path or a list of str"),
        (b"Roof", "a path or a list of str"),
        (["Roof", None], "must be a str.*not None"),
        ([["Roof"]], "after its title"),
        ({1: ["Roof"]}, "title must be a str"),
        (["Roof"] * 301, "301 items and sub-items, and the limit is 300"),
    ],
)
def test_a_wrong_list(value, message):
    with pytest.raises(ParameterError, match=message):
        as_agenda(value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "has no items"),
        (b"Date: Monday\n", "has no items"),
        (b"%PDF-1.7", "is a PDF"),
        (b"PK\3\4broken", "damaged"),
        (b"Roof\n" * 301, "the limit is 300"),
        (b"Roof\n" * 5001, "limit of 5,000 lines"),
        (b"Roof\n" + b"x" * 2001, "line 2: is past"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_named(tmp_path, content, message):
    (tmp_path / "items.txt").write_bytes(content)
    with pytest.raises(ReadError, match=f"items.txt: .*{message}"):
        as_agenda(tmp_path / "items.txt")


def test_items_given_as_one_str_get_a_hint():
    with pytest.raises(ReadError, match="give the items themselves as a list"):
        as_agenda("Roof, Hiring")


def test_notes_keep_the_brackets_around_a_paper(tmp_path):
    (tmp_path / "a.md").write_text("- Roof ([slides](roof.pdf))\n- Hiring")
    roof, _ = fastseg.read_agenda(tmp_path / "a.md")
    assert (roof.title, roof.notes) == ("Roof", "(slides); roof.pdf")
