"""Compose hands a container only the variables that its file names."""

import re

import pytest

from dreadpost.settings import Settings
from tests.wire.process import CHECKOUT


@pytest.mark.parametrize("setting", [name.upper() for name in Settings.model_fields])
def test_each_setting_is_passed_on_and_falls_back_to_the_images_own(setting):
    passed = re.search(rf"^ +{setting}: \${{{setting}:(?:-(.*)|\?.*)}}$", (CHECKOUT / "compose.yaml").read_text(), re.M)
    usual = re.search(rf"{setting}=(\S+)", (CHECKOUT / "Dockerfile").read_text())
    assert passed and (passed[1] or None) == (usual and usual[1])
