"""A program that reads text in any encoding from standard input, and prints it in UTF-8.

It is a process of its own because chardet's models take 27 MB, which it never gives back.
"""

import sys

import chardet

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman")


def main() -> None:
    content = sys.stdin.buffer.read()
    found = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content) + 1)
    if found["encoding"] is None:
        sys.exit("That is not text.")
    sys.stdout.buffer.write(content.decode(found["encoding"], errors="replace").encode())


if __name__ == "__main__":
    main()
