import subprocess
import sys


def test_the_bot_does_not_import_the_large_packages_that_it_seldom_or_never_uses():
    script = "import sys, dreadpost.cli, dreadpost.run; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout.split()
    assert "sqlalchemy" in imported
    assert not {"sqlalchemy.orm", "alembic", "PIL", "jinja2", "pypdf"}.intersection(imported)
