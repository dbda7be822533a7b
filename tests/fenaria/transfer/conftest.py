import json
from io import StringIO

import pytest
from django.core.management import call_command


@pytest.fixture
def read(tmp_path):
    """What `fenaria import --dry-run` prints for a table."""

    def read(kind, content, *answers):
        file, out = tmp_path / "table", StringIO()
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        options = [f"--answer={answer}" for answer in answers]
        call_command("import", kind, file, "--dry-run", *options, stdout=out, stderr=StringIO())
        return json.loads(out.getvalue())

    return read
