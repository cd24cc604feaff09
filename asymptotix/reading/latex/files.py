"""The files that TeX has open while it reads a paper, and the commands that open more."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from asymptotix.reading.latex import inputs
from asymptotix.reading.latex.macros import Macros
from asymptotix.reading.latex.meanings import Macro, Scope, unsure
from asymptotix.reading.latex.tokens import MAX_TOKENS, FileStream, Lexer, Stream, Token, braced, refuse, text_of
from asymptotix.support.files import read_text

_MAX_OPEN = 100
_FILE_COST = 500  # in tokens
_PACKAGE_ROOM = 50_000  # for the tokens that one command adds
_INCLUDED = r"\@partlist"
_PART = r"\subfile"
_LOAD = "\0load"
_ENCODINGS = {"ansinew": "cp1252", "applemac": "mac-roman", "utf8x": "utf-8"}  # inputenc's other names are Python's


@dataclass
class OpenFile:
    path: Path
    identity: Path
    stream: FileStream
    folders: tuple[Path, ...]  # that the package import searches first, from the innermost on
    doubts: tuple[Scope, ...]  # as it was opened
    conditionals: int
    is_package: bool = False
    is_part: bool = False  # with a document environment of its own
    lends_preamble: bool = False  # to a subfile that is read by itself
    options: set[str] = field(default_factory=set)
    declared: dict[str, list[Token]] = field(default_factory=dict)  # the code of each option
    endings: list[Scope] = field(default_factory=list)  # where it may have ended


class Files:
    lexer = Lexer

    def __init__(self, path: Path, macros: Macros) -> None:
        self.open: list[OpenFile] = []
        self.read: set[Path] = set()
        self.written: dict[Path, tuple[str, str, int]] = {}  # by filecontents: the text, and its file and line
        self.root, self._macros = path, macros
        self._class_options: set[str] = set()
        self._passed: dict[str, set[str]] = {}  # the options of each package and class
        self._encoding, self._room = "utf-8", MAX_TOKENS
        self._open(path, Token("", str(path)), ())

    def has(self, path: Path) -> bool:
        return os.path.isfile(path)

    def text(self, path: Path) -> str:
        return read_text(path, errors="surrogateescape")

    def identity(self, path: Path) -> Path:
        return path.resolve()

    def _count(self, tokens: list[Token]) -> None:
        self._macros.ledger.enter(tokens[-1:])  # a mark ends its piece
        self._room -= len(tokens)
        if self._room < 0 and tokens:
            refuse(tokens[0].place, f"with its inputs, the paper has more than {MAX_TOKENS:,} tokens")

    def _open(self, path: Path, token: Token, folders: tuple[Path, ...]) -> OpenFile:
        identity = self.identity(path)
        if len(self.open) > _MAX_OPEN or sum(identity == file.identity for file in self.open) > 1:
            paths = list(dict.fromkeys(file.path for file in self.open))
            refuse(token.place, f"these files input one another: {' -> '.join(map(str, [*paths, path]))}")
        text, name, line = self.written.get(path) or (self.text(path), str(path), 1)
        stream = FileStream(self.lexer(text, name, line, lambda: self._encoding), self._count)
        macros = self._macros
        file = OpenFile(path, identity, stream, folders, macros.meanings.doubts, len(macros.conditionals.open))
        file.is_package = macros.is_in_package
        self._room -= _FILE_COST
        self.read.add(identity)
        self.open.append(file)
        return file

    def begin_part(self) -> None:
        """The open file is a document within the paper. Its definitions end with it, except under docmute."""
        if not self.open[-1].is_part and "docmute" not in self._macros.packages:
            self._macros.meanings.open_group(Token(_PART, ""))
        self.open[-1].is_part = True

    def close(self) -> OpenFile:
        file, macros = self.open.pop(), self._macros
        if file.is_part:
            macros.meanings.close_group(_PART)
        unclosed = [doubt for doubt in macros.meanings.doubts if doubt not in file.doubts]
        for doubt in reversed(unclosed if file.is_package else file.endings):
            macros.meanings.close_doubt(doubt)
        if file.is_package:
            del macros.conditionals.open[file.conditionals :]
        macros.is_in_package = bool(self.open) and self.open[-1].is_package
        return file

    def _folders(self) -> list[Path]:
        """A file's own folder comes last: TeX does not search it, so it only serves where TeX would fail."""
        file, listed = self.open[-1], self._macros.meanings.known.get(r"\input@path", Macro()).body
        more = [self.root.parent / name for name in re.findall(r"\{([^{}]*)\}", text_of(listed))]
        return [*file.folders, self.root.parent, *more, file.path.parent]

    def _first(self, paths: list[Path]) -> Path | None:
        return next((path for path in paths if path in self.written or self.has(path)), None)

    def obey(self, token: Token, stream: Stream) -> bool:
        """Carry out a command that is about files or their options. False if the token is none."""
        text, file = token.text, self.open[-1]
        if text in inputs.PLAIN_INPUTS or text in inputs.IMPORTS:
            self._input(token, stream)
        elif text in inputs.PACKAGES or text in inputs.CLASSES:
            self._request(token, stream)
        elif text.startswith(_LOAD):
            self._load(token)
        elif text == r"\includeonly":
            self._macros.meanings.set(_INCLUDED, Macro(tuple(stream.argument(token))), is_global=True)
        elif text == r"\IfFileExists":
            self._macros.choose(self._exists(self._macros.text(stream.argument(token))), token, stream)
        elif text == r"\@ifpackageloaded":
            self._macros.choose(text_of(stream.argument(token)) in self._macros.packages or None, token, stream)
        elif text == r"\DeclareOption" and stream.peek() != "*":
            name = text_of(stream.argument(token))
            file.declared[name] = stream.argument(token)
        elif text in (r"\ExecuteOptions", r"\ProcessOptions"):
            is_default = text == r"\ExecuteOptions"
            chosen = _items(stream.argument(token)) if is_default else file.options | self._class_options
            stream.push([part for name, code in file.declared.items() if name in chosen for part in code])
        elif text in (r"\PassOptionsToPackage", r"\PassOptionsToClass"):
            options = _items(stream.argument(token))
            for name in _items(stream.argument(token)):
                self._passed.setdefault(name, set()).update(options)
        else:
            return inputs.is_input(text) and self._input_by_unknown(token, stream)
        return True

    def _exists(self, name: str | None) -> bool | None:
        if name is None:
            return None
        if self._first(inputs.candidates(name, self._folders()[:-1])):
            return True
        return None if inputs.is_not_the_authors(name) else False

    def _name(self, token: Token, stream: Stream) -> str:
        if stream.peek() == "{":
            tokens = stream.argument(token)
        else:
            tokens = [stream.following(token)]
            while len(text := stream.ahead()) == 1 and text not in " }%":
                tokens.append(stream.pop())
        name = self._macros.text(tokens)
        if name is None:
            advice = r"give its macros a meaning in a mark, as in '% asymptotix: \def\folder{parts}'"
            refuse(token.place, f"only TeX can tell which file {token.text} names by {text_of(tokens)}; {advice}")
        return name

    def _input(self, token: Token, stream: Stream) -> None:
        text, folders, search = token.text, self.open[-1].folders, self._folders()
        is_primitive = text in (r"\input", r"\@@input") and stream.peek() != "{"  # which knows of no imports
        stream.take("*")
        name = self._name(token, stream)
        if text in inputs.IMPORTS:
            base = folders[0] if folders and text.startswith(r"\sub") else self.root.parent
            folders, name = (base / name, *folders), self._name(token, stream)
            search = [folders[0], *search]
        path = self._first(inputs.candidates(name, [self.root.parent, *search] if is_primitive else search))
        if path is not None and text.startswith(r"\subfile"):
            folders = (path.parent, *folders)
        is_included = self._is_included(name) if text in (r"\include", r"\subfileinclude") else True
        again = [token._replace(text=r"\@input"), *braced([Token(letter, token.place) for letter in name], token)]
        if text == r"\InputIfFileExists":
            stream.push(braced([*stream.argument(token), *again], token))
            self._macros.choose(self._exists(name), token, stream)
        elif is_included is None:
            stream.push(unsure(again, token._replace(text=r"\includeonly")))
        elif is_included and (path := path or self.elsewhere(name, token, search)):
            self._open(path, token, folders)
            if text.startswith(r"\subfile"):
                self.begin_part()

    def _is_included(self, name: str) -> bool | None:
        only = self._macros.meanings.known.get(_INCLUDED)
        if only is None:
            return True
        names = None if only.problem or only.is_doubtful else self._macros.text(list(only.body))
        if names is None:
            return None
        return name.removesuffix(".tex") in {each.strip().removesuffix(".tex") for each in names.split(",")}

    def elsewhere(self, name: str, token: Token, searched: list[Path]) -> Path | None:
        """A file that is not with the paper is an error, unless TeX can do without it, or has it."""
        is_optional = token.text in (r"\include", r"\@input") or self._macros.is_in_package
        if is_optional or inputs.is_not_the_authors(name):
            return None
        if path := inputs.installed(name):
            return None if any("texmf" in part for part in path.parts) else path
        if not self._macros.meanings.doubts:
            refuse(token.place, f"{token.text} names {name!r}, but there is no such file beside {self.root}")
        return None

    def _input_by_unknown(self, token: Token, stream: Stream) -> bool:
        r"""A command such as `\includestandalone` may read the file that it names."""
        if self._macros.meanings.of(token) or stream.peek() not in ("[", "{"):
            return False
        stream.optional(token)
        if stream.peek() != "{":
            return False
        argument = stream.argument(token)
        name = self._macros.text(argument)
        path = self._first(inputs.candidates(name, self._folders())) if name else None
        if path is None or path.suffix != ".tex":
            stream.push(braced(argument, token))
            return False
        stream.push(unsure([token._replace(text=r"\@input"), *braced(argument, token)], token))
        return True

    def _request(self, token: Token, stream: Stream) -> None:
        """Note packages or a class. Each is then loaded in its turn."""
        given = stream.optional(token) or []
        options = self.open[-1].options if token.text.endswith("Options") else _items(given)
        argument = stream.argument(token)
        names = [name.strip() for name in (self._macros.text(argument) or text_of(argument)).split(",")]
        if token.text == r"\documentclass":
            self._class_options = options
            main = self._first(inputs.candidates(text_of(given), self._folders())) if names == ["subfiles"] else None
            if main is not None:
                self._open(main, token, (main.parent,)).lends_preamble = True
        ending = ".cls" if token.text in inputs.CLASSES else ".sty"
        for name in names:
            self._passed.setdefault(name, set()).update(options)
        stream.push([Token(f"{_LOAD}{name}{ending}", token.place) for name in names])

    def style(self, name: str, token: Token) -> Path | None:
        return self._first(inputs.candidates(name, self._folders(), [""]))

    def _load(self, token: Token) -> None:
        """Only a package or class that lies with the paper is read."""
        name = token.text.removeprefix(_LOAD)
        options = self._passed[name[: -len(".sty")]]
        if name.endswith(".sty"):
            self._macros.packages.setdefault(Path(name).stem, set()).update(options)
        for option in options | self._class_options if name == "inputenc.sty" else ():
            with suppress(LookupError, ValueError):
                b"a".decode(encoding := _ENCODINGS.get(option, option))
                self._encoding = encoding
        path = self.style(name, token)
        if path is not None and self.identity(path) not in self.read:
            self._macros.is_in_package = True
            file = self._open(path, token, self.open[-1].folders)
            file.options, file.stream.most_room = options, _PACKAGE_ROOM


def _items(tokens: list[Token]) -> set[str]:
    return {item.strip() for item in text_of(tokens).split(",")} - {""}
