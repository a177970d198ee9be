"""Qt 5's browser, which is Chromium 87. It needs the system's Python, with PyQt5's WebEngine.

It opens the URL, runs each line of its input as a script, and prints the result as JSON. A line
that ends in `.png` saves a picture there. Anything that the page logs goes to standard error.
"""

import json
import sys

from PyQt5.QtCore import QSocketNotifier, QUrl
from PyQt5.QtWebEngineWidgets import QWebEnginePage, QWebEngineView
from PyQt5.QtWidgets import QApplication


class Page(QWebEnginePage):
    def javaScriptConsoleMessage(self, level, message, line, source):
        print(f"page: {source}:{line}: {message}", file=sys.stderr, flush=True)


def obey():
    line = sys.stdin.readline().strip()
    if not line:
        application.quit()
    elif line.endswith(".png"):
        answer(view.grab().save(line))
    else:
        view.page().runJavaScript(line, answer)


def answer(result):
    print(json.dumps(result), flush=True)


application = QApplication(["television"])
view = QWebEngineView()
view.setPage(Page(view))
view.resize(1280, 720)
view.show()
orders = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Read, activated=obey)
orders.setEnabled(False)
view.loadFinished.connect(lambda _: orders.setEnabled(True))
view.load(QUrl(sys.argv[1]))
application.exec()
