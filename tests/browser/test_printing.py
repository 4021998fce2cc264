"""Each copy of a worksheet prints on exactly one page, and of the test on two."""

import re

import pytest

from coursekit.teacher import worksheets


@pytest.mark.parametrize("topic", worksheets.TOPICS)
def test_one_page_for_each_copy(browser, topic):
    pages = 6 if topic == "test" else 3
    page = browser.new_page()
    for html in worksheets.make(topic, seed=1, copies=3):
        page.set_content(html)
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == pages
    page.close()
