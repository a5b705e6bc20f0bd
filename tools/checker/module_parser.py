"""Reads a module from LLVM text."""

import re
from collections.abc import Iterator
from typing import Any

from .errors import UnsupportedError
from .instruction_parser import InstructionParser, skip_attributes
from .ir import Form, Function, Instruction, Module, Operand, Symbol, Undefined, Variable
from .ir_types import Layout, Type
from .tokens import Tokens, unquote
from .type_parser import TypeParser

UNPARSED = "unparsed"
"""Opcode that stands for an instruction the parser does not know; `detail` says why."""

_LINKAGE = {
    *("private", "internal", "external", "available_externally", "linkonce", "linkonce_odr"),
    *("weak", "weak_odr", "common", "appending", "extern_weak", "hidden", "protected"),
    *("unnamed_addr", "externally_initialized", "dllimport", "dllexport", "fastcc"),
}
_DATA_LAYOUT = re.compile(r'^target datalayout = "(.*)"', re.MULTILINE)
_TYPE_DEFINITION = re.compile(r'^(%"[^"]*"|%\S+) = type .*', re.MULTILINE)
_METADATA_NODE = re.compile(r"^(!\d+) = (?:distinct )?(.*)", re.MULTILINE)
_LABEL = re.compile(r'; <label>:(\d+)|("[^"]*"|[-\w$.]+):')


def parse_module(text: str) -> Module:
    return _ModuleParser(text).parse()


def _plain_constant(operand: Operand) -> Any:
    match operand.form:
        case Form.GLOBAL:
            return Symbol(operand.value, operand.type)
        case Form.UNDEF:
            return Undefined(operand.type)
        case Form.EXPRESSION:
            return _plain_constant(operand.value.operands[0]._replace(type=operand.type))
        case Form.AGGREGATE:
            return tuple(map(_plain_constant, operand.value))
        case Form.ZERO if operand.type.is_aggregate:
            return (0,) * operand.type.count
        case _:
            return operand.value


class _ModuleParser:
    def __init__(self, text: str) -> None:
        layout = _DATA_LAYOUT.search(text)
        definitions = {match[1]: match[0] for match in _TYPE_DEFINITION.finditer(text)}
        self._text = text
        self._types = TypeParser(Layout(layout[1] if layout else ""), definitions)
        self._instructions = InstructionParser(self._types)
        self._node_text = dict(_METADATA_NODE.findall(text))
        self._nodes: dict[str, Any] = {}

    def parse(self) -> Module:
        module = Module()
        lines = iter(self._text.split("\n"))
        for line in lines:
            if line.startswith("@"):
                variable = self._variable(Tokens(line))
                module.variables[variable.name] = variable
            elif line.startswith(("define ", "declare ")):
                function = self._header(Tokens(line))
                if line.startswith("define "):
                    self._body(function, lines)
                module.functions[function.name] = function
            elif line.startswith("!dx."):
                name, _, nodes = line[1:].partition(" = ")
                module.metadata[name] = self._metadata(Tokens(nodes))
        return module

    def _variable(self, tokens: Tokens) -> Variable:
        name = unquote(tokens.take())
        tokens.expect("=")
        address_space = 0
        tokens.take_all(_LINKAGE)
        if tokens.accept("addrspace"):
            tokens.expect("(")
            address_space = int(tokens.take())
            tokens.expect(")")
        tokens.take_all(_LINKAGE)
        constant = tokens.accept("constant")
        if not constant:
            tokens.expect("global")
        type_ = self._types.read(tokens)
        defined = tokens.peek() not in ("", ",")
        initialiser = self._instructions.value(tokens, type_) if defined else None
        return Variable(name, type_, address_space, constant, initialiser)

    def _header(self, tokens: Tokens) -> Function:
        tokens.take()
        internal = bool(tokens.take_all(_LINKAGE) & {"internal", "private"})
        skip_attributes(tokens)
        return_type = self._types.read(tokens)
        name = unquote(tokens.take())
        tokens.expect("(")
        parameters, unnamed = [], 0
        for parameter, type_ in tokens.list_until(")", self._parameter):
            parameters.append((parameter or str(unnamed), type_))
            unnamed += not parameter or parameter.isdigit()
        return Function(name, return_type, parameters, internal)

    def _parameter(self, tokens: Tokens) -> tuple[str, Type]:
        type_ = self._types.read(tokens)
        skip_attributes(tokens)
        return unquote(tokens.take()) if tokens.peek().startswith("%") else "", type_

    def _body(self, function: Function, lines: Iterator[str]) -> None:
        label = str(sum(name.isdigit() for name, _ in function.parameters))
        for line in lines:
            if line == "}":
                return
            if match := _LABEL.match(line):
                label = match[1] or unquote(match[2])
            elif line.strip() and not line.lstrip().startswith(";"):
                function.blocks.setdefault(label, []).append(self._instruction(line, lines))

    def _instruction(self, line: str, following: Iterator[str]) -> Instruction:
        if line.startswith("  switch "):
            parts = [line]
            while not parts[-1].startswith("  ]"):
                parts.append(next(following))
            line = " ".join(parts)
        try:
            return self._instructions.instruction(line)
        except UnsupportedError as error:
            return Instruction(UNPARSED, detail=str(error))

    def _metadata(self, tokens: Tokens) -> Any:
        token = tokens.peek()
        if not token.startswith("!"):
            if tokens.accept("null"):
                return None
            return _plain_constant(self._instructions.operand(tokens))
        tokens.take()
        if token == "!":
            tokens.expect("{")
            return tuple(tokens.list_until("}", self._metadata))
        if token.startswith('!"'):
            return unquote(token)
        if token in self._node_text and token not in self._nodes:
            self._nodes[token] = None  # A node may refer to itself.
            self._nodes[token] = self._metadata(Tokens(self._node_text[token]))
        return self._nodes.get(token)
