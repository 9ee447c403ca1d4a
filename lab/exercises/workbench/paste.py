"""Reading a paste. Every line becomes a cookie, is left out as something else, or is named as not understood."""

import json
import re
from dataclasses import dataclass, field

from lab.exercises.workbench.devtools import from_json, from_table_row
from lab.exercises.workbench.literals import LINE_END, quotations, unquoted
from lab.exercises.workbench.shapes import Doubt, Offer, doubt_about, has_attributes, is_attribute, is_cut_short

MAX_CHARACTERS = 20_000
MAX_HEADERS = 50

# A terminal's colours, a byte order mark, a web page's hints for wrapping, and a fence around code.
DRESSING = re.compile(r"\x1b\[[0-9;]*m|[\ufeff\u200b]|^```\w* *$", re.MULTILINE)
# `curl -v` puts "< " in front, and DevTools may put a tab after the name.
MARKED = re.compile(r"(?:< *)?set-cookie(?: *:|\t)\s*(.*)", re.IGNORECASE)
# After a log's own words, or in a table of headers. Here the end of the value is less sure.
MENTIONED = re.compile(r"(?:^|[\s<>|\]])set-cookie(?: *:\s*|\s+(?!=))(.+)", re.IGNORECASE)
OTHER_HEADER = re.compile(r"""(?:[<>] *)?["']?(:?[A-Za-z][\w-]*)["']?(?::\s|\t)\s*(.*)""")
# DevTools copies a name and its value as two lines.
NAME_ALONE = re.compile(
    r":?[a-z]\w*(?:-\w+)+:?|:?[a-z]+:|:[a-z]+"
    r"|accept|age|allow|authorization|connection|cookie|date|etag|expires|host|link|location|nel|origin|pragma"
    r"|priority|referer|refresh|server|vary|via",
    re.IGNORECASE,
)
STATUS_LINE = re.compile(r"(?:< *)?HTTP/\d")
# A request line, curl's own remarks, and the brackets of a printed object.
FRAMING = re.compile(r"(?:> *)?[A-Z]+ \S+ HTTP/\d.*|\* .*|[{}] \[\d+ bytes data\]|[\s<>{}\[\](),;]+")


class BadInput(Exception):
    """`code` names a message in `cookies.problems`."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


@dataclass(frozen=True)
class PastedLine:
    number: int
    text: str


@dataclass
class Paste:
    offers: list[Offer] = field(default_factory=list)
    unread: list[tuple[PastedLine, Doubt]] = field(default_factory=list)
    left_out: list[PastedLine] = field(default_factory=list)

    @property
    def has_several_responses(self) -> bool:
        return sum(bool(STATUS_LINE.match(line.text)) for line in self.left_out) > 1


def read_paste(text: str) -> Paste:
    text = re.sub(r"\r\n?", "\n", text)
    if len(text) > MAX_CHARACTERS:
        raise BadInput("too_long")
    text = DRESSING.sub("", text).replace("\N{NO-BREAK SPACE}", " ")
    paste = _read_json(text) or _read_lines(text)
    if len(paste.offers) > MAX_HEADERS:
        raise BadInput("too_many")
    return paste


def _read_json(text: str) -> Paste | None:
    if not text.lstrip().startswith(("{", "[")):
        return None
    try:
        offers = from_json(json.loads(text))
        "".join(offer.header for offer in offers).encode()  # JSON can spell half a character, which no page can show
    except (ValueError, RecursionError):
        return None
    if offers:
        doubts = [(offer, doubt_about(offer.header)) for offer in offers]
        unread = [(_line_with(offer.header, text), doubt) for offer, doubt in doubts if doubt]
        return Paste([offer for offer, doubt in doubts if not doubt], unread)
    if any(quotations(text)):
        return None
    return Paste(unread=[(_line_with(text.strip(), text), "json")])


def _line_with(part: str, text: str) -> PastedLine:
    return PastedLine(text.count("\n", 0, max(text.find(part), 0)) + 1, " ".join(part.split()))


def _read_lines(text: str) -> Paste:
    lines = [PastedLine(number, line.strip(" \t")) for number, line in enumerate(text.split("\n"), 1)]
    offers: list[tuple[PastedLine, Offer]] = []
    paste, quoted = Paste(), set[int]()
    for quotation in quotations(text):
        line = lines[quotation.lines.start]
        quoted.update(quotation.lines)
        offers += [(line, offer) for offer in quotation.offers]
        paste.unread += [] if quotation.offers else [(line, "code")]
    plain = _rejoined([line for line in lines if line.text and line.number - 1 not in quoted])
    # Among headers, a line such as "x=y" is more likely to be a body or a value than a cookie.
    is_a_dump = bool(quoted) or any(_is_a_header(line.text) for line in plain)
    for line in plain:
        match _read_line(line.text, is_a_dump):
            case Offer() as offer:
                offers.append((line, offer))
            case None:
                paste.left_out.append(line)
            case doubt:
                paste.unread.append((line, doubt))
    paste.offers = [offer for _, offer in sorted(offers, key=lambda each: each[0].number)]
    paste.unread.sort(key=lambda each: each[0].number)
    return paste


def _rejoined(lines: list[PastedLine]) -> list[PastedLine]:
    """Puts a value back beside its header's name, and wrapped attributes back on their cookie."""
    whole: list[PastedLine] = []
    for line in lines:
        if whole and (text := _continued(whole[-1].text, line.text)):
            whole[-1] = PastedLine(whole[-1].number, text)
        else:
            whole.append(line)
    return whole


def _continued(before: str, text: str) -> str | None:
    if text.lower().startswith("set-cookie"):
        return None
    if NAME_ALONE.fullmatch(before):
        if before.lower().startswith("set-cookie") and "=" not in text:
            return None
        return f"{before.removesuffix(':')}: {text}"
    rest = text.lstrip("; ")
    if "=" in before and is_attribute(rest.partition(";")[0]) and not NAME_ALONE.fullmatch(text):
        return f"{before.removesuffix(';')}; {rest}"
    return None


def _is_a_header(text: str) -> bool:
    is_table_row = text.count("\t") > 2
    return not is_table_row and any(form.match(text) for form in (MARKED, STATUS_LINE, OTHER_HEADER))


def _read_line(text: str, is_a_dump: bool) -> Offer | Doubt | None:
    """None for a line that is plainly something else."""
    text = LINE_END.sub("", text)
    if marked := MARKED.fullmatch(text):
        return _doubt_about_marked(marked[1]) or Offer(marked[1])
    if text.count("\t") > 2:
        return from_table_row(text) or "table_row"
    if mentioned := MENTIONED.search(text):
        return doubt_about(mentioned[1]) or Offer(mentioned[1])
    if header := OTHER_HEADER.fullmatch(text):
        return _doubt_about_other(header[1], header[2])
    if STATUS_LINE.match(text) or FRAMING.fullmatch(text):
        return None
    return doubt_about(unquoted(text)) or ("unmarked" if is_a_dump else Offer(unquoted(text)))


def _doubt_about_marked(value: str) -> Doubt | None:
    """A marked value is the browser's to judge, however odd, unless copying has plainly changed it."""
    if is_cut_short(value):
        return "cut_short"
    if re.search(r"set-cookie:", value, re.IGNORECASE):
        return "joined"
    return "unknown" if not value or value.startswith(("[", "{", "'", '"')) else None


def _doubt_about_other(name: str, value: str) -> Doubt | None:
    if has_attributes(unquoted(value)) and not doubt_about(unquoted(value)):
        return "unmarked"
    if name.lower() == "cookie":
        return "request_cookies"
    return "unknown" if re.search(r"set-cookie\W+\w+=", f"{name} {value}", re.IGNORECASE) else None
