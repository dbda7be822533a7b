"""The scanner against `json`, which reads the same text whole."""

import json

import pytest

from fenaria.transfer.files.scanning import Malformed, Scanner

TEXT = '{"version": 1.5e3,\n "history": [\n  {"at": "é\\"]"}, -12, [],\n  true ],\n "seats": [] }\n'


def scanned(text, size):
    pieces = (text[start : start + size] for start in range(0, len(text), size))
    scanner = Scanner(pieces, json.JSONDecoder())
    document = {
        name: [scanner.value() for _ in scanner.items()]
        if scanner.peek() == "["
        else scanner.value()
        for name in scanner.names()
    }
    scanner.expect("")
    return document


@pytest.mark.parametrize("size", [1, 2, 7, 1000])
def test_with_any_one_character_lost_it_reads_or_faults_where_json_does(size):
    for lost in range(1, len(TEXT) + 1):
        text = TEXT[:lost] + TEXT[lost + 1 :]
        try:
            expected = json.loads(text)
        except json.JSONDecodeError as error:
            expected = error.lineno, error.colno
        try:
            found = scanned(text, size)
        except Malformed as error:
            found = error.line, error.column
        assert found == expected, text
