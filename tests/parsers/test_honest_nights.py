"""A false alarm is a fault too."""

import io

import pytest

import scorepad
from tests.parsers import honest_nights


@pytest.mark.filterwarnings("ignore::scorepad.ScorepadWarning")
def test_honest_notebooks_and_chats_are_not_stopped():
    texts = [
        kind(seed) for kind in (honest_nights.notebook, honest_nights.chat) for seed in range(10)
    ]
    levels = [scorepad.score(io.StringIO(text)).problems["level"].to_pylist() for text in texts]
    stopped = [text for text, own in zip(texts, levels, strict=True) if set(own) - {"warning"}]
    assert not stopped, stopped[0]
