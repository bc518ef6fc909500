import pytest

from rundown_engine.progress import Cancelled, Progress, current_progress


def test_parts_of_parts_report_their_share_of_the_whole():
    seen = []
    progress = Progress(lambda whole: seen.append((whole.fraction, whole.status)))
    progress.report(0.25, "Reading")
    progress.part(0.5, 1).part(0, 0.5).checkpoint(0.5)
    assert seen == [(0.25, "Reading"), (0.625, "Reading")]


def test_after_cancelling_a_checkpoint_raises_and_a_report_does_not():
    progress = Progress()
    part = progress.part(0, 0.5)
    progress.cancel()
    part.report(1)
    assert part.is_cancelled and progress.fraction == 0.5
    with pytest.raises(Cancelled):
        part.checkpoint()


def test_the_current_progress_ends_with_its_block():
    progress = Progress()
    progress.cancel()
    with progress.as_current():
        assert current_progress() is progress
    assert not current_progress().is_cancelled
