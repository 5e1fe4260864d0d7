import re

from app.window.feature_list import FEATURES
from app.window.features.predicting import Predicting
from app.window.main_window import MainWindow
from build_scripts.environment import ROOT
from build_scripts.manual import keys_page


def test_the_page_of_keys_is_current(qapp):
    window = MainWindow([feature for feature in FEATURES if feature is not Predicting])
    page = keys_page(window)
    window.close()
    assert page == (ROOT / "docs" / "keys.md").read_text("utf-8"), "run python -m build_scripts.manual"


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    pages = sorted(ROOT.glob("docs/*.md"))
    for page in [ROOT / "README.md", *pages, *ROOT.glob("resources/models/*.md")]:
        links = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
        assert [link for link in links if not (page.parent / link).exists()] == [], page.name
    assert [
        page.name for page in pages if f"docs/{page.name}" not in (ROOT / "README.md").read_text("utf-8")
    ] == []
