"""Importing the screens in the background, so that no click has to wait for them."""

from collections.abc import Callable, Sequence
from importlib import import_module
from itertools import islice

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject, QTimer

from rundown_desktop.services.jobs import run_job

_CLASSES_A_TURN = 40


def preload(owner: QObject, modules: Sequence[str], then: Callable[[], object]) -> None:
    """Qt's classes are first built on the window's thread, a few at a time.

    PySide builds a class when it is first named. If an import on another thread did that, the window's thread could
    meet the class half built.
    """
    classes = ((module, name) for module in (QtCore, QtGui, QtWidgets) for name in dir(module))

    def build_some() -> None:
        if [getattr(module, name) for module, name in islice(classes, _CLASSES_A_TURN)]:
            QTimer.singleShot(0, owner, build_some)
        else:
            run_job(owner, lambda: list(map(import_module, modules)), lambda _: then())

    build_some()
