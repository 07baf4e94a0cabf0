from dataclasses import replace

import pytest

from grader import report
from grader.result import Verdict
from grader.result.classroom import ClassResult, ExerciseScore
from grader.sandbox import Isolation
from tests.support.browser import PHONE, sideways_overflow
from tests.support.results import SOURCES, adjusted_class, large_class, result, small_class, student


def class_page(the_class):
    names = {member.id: f"{member.id} #1.html" for member in the_class.students}
    return report.class_page(the_class, SOURCES, names)


def first_names(page):
    names = page.locator(".class-grid tbody tr:visible th").all_inner_texts()
    return [name.split()[0] for name in names]


def cells(page, name):
    row = page.locator(".class-grid tbody tr", has_text=name).locator("td")
    return [" ".join(text.split()) for text in row.all_inner_texts()[1:]]


@pytest.fixture
def page(show):
    return show(class_page(small_class()))


def test_each_way_of_having_no_points_looks_different(page):
    assert cells(page, "Bo Wrong") == ["80", "WA 40", "TLE 40"]
    assert cells(page, "Cy Uncompiled") == ["0", "CE 0", "no file"]
    assert cells(page, "Di Unjudged") == ["On hold", "JE", "AC 100"]
    assert cells(page, "Ed Absent") == ["no files", "no file", "no file"]
    assert cells(page, "李未解") == ["On hold", "Attention", "Attention"]


def test_the_grid_shows_the_score_that_counts(show):
    scores = (ExerciseScore("first", 75), ExerciseScore("second", 20))
    pardoned = student(1, "Pardoned", result(Verdict.CE), scores=scores, score=95)
    page = show(class_page(small_class(students=(pardoned,), similar=())))
    assert cells(page, "Pardoned") == ["95", "CE 75", "no file 20"]


def test_what_needs_a_person_comes_first(page):
    first = page.locator("main > *").first.inner_text()
    for part in ("Judge error in first", "Di Unjudged", "40106/work.rar", "cannot be unpacked"):
        assert first.count(part) == 1


def test_sorting_puts_those_without_a_score_last_either_way(page):
    total = page.get_by_role("button", name="Total")
    total.click()
    assert first_names(page)[:3] == ["Cy", "Bo", "Zoë"]
    total.click()
    assert first_names(page)[:3] == ["Zoë", "Bo", "Cy"]
    assert page.locator("[aria-sort=descending]").inner_text() == "Total"


def test_filtering_by_name_id_state_and_exercise(page):
    for typed, found in (("ZOE", ["Zoë"]), ("40103", ["Cy"]), ("李", ["李未解"]), ("nobody", [])):
        page.get_by_label("Find").fill(typed)
        assert first_names(page) == found
    page.get_by_label("Find").fill("")
    state, exercise = page.locator(".controls select").all()
    state.select_option(label="Judge error")
    assert first_names(page) == ["Di"]
    state.select_option(label="Accepted")
    assert first_names(page) == ["Zoë", "Di"]
    exercise.select_option(label="first")
    assert first_names(page) == ["Zoë"]
    assert page.locator("output").inner_text() == "1 of 6"


def test_lateness_overrides_and_held_scores_are_marked(show):
    page = show(class_page(adjusted_class()))
    assert cells(page, "Late") == [
        "32",
        "AC 32 late, 20% off",
        "TLE 0 override near the time limit",
    ]
    assert cells(page, "Søren") == ["45 override", "AC 40", "no file"]
    assert cells(page, "Held") == ["On hold", "AC held back", "Attention"]
    for value, found in (("late", 1), ("override", 2), ("near-limit", 1), ("attention", 1)):
        page.locator("[data-filter=state]").select_option(value)
        assert len(first_names(page)) == found


def test_a_students_page_and_text_show_only_the_points_that_count(show):
    the_class = adjusted_class()
    late, _, held = the_class.students
    for member, points, why in (
        (late, "32 / 40", "The program earned 40. 20% off for being 2 days late."),
        (held, "Not graded yet", "The points are held back"),
    ):
        page = show(report.student_page(the_class, member, SOURCES)).locator("body").inner_text()
        for text in (page, report.student_text(the_class, member)):
            assert points in text
            assert why in text
            assert "100" not in text
            assert "60" not in text


def test_search_ignores_diacritics(show):
    page = show(class_page(adjusted_class()))
    for typed, found in (("lukasz", "Łukasz"), ("soren WEISS", "Søren"), ("dang", "Đặng")):
        page.get_by_label("Find").fill(typed)
        assert first_names(page) == [found]


def test_counts_agree_with_their_lists(page):
    assert page.locator("#attention h2 span").inner_text() == "2"
    assert page.locator("#attention li").count() == 2
    for label, found in (
        ("Not submitted", ["Ed"]),
        ("Needs attention", ["Di", "李未解"]),
        ("Failed, in any way", ["Bo", "Cy"]),
    ):
        page.locator("[data-filter=state]").select_option(label=label)
        assert first_names(page) == found
    assert page.locator(".figures dd").all_inner_texts()[1:3] == ["1", "2"]


def test_back_keeps_the_order_the_filter_and_the_search(page, tmp_path):
    (tmp_path / "students").mkdir()
    (tmp_path / "students" / "40102 #1.html").write_text("Bo")
    page.get_by_role("button", name="Total").click()
    page.locator("[data-filter=state]").select_option(label="Failed, in any way")
    page.get_by_label("Find").fill("o")
    page.locator(".jumps a", has_text="Students").click()
    page.locator(".class-grid").get_by_role("link", name="Bo Wrong").click()
    page.go_back()
    assert first_names(page) == ["Cy", "Bo"]
    assert page.get_by_label("Find").input_value() == "o"


def test_a_phone_shows_the_id(page):
    page.set_viewport_size(PHONE)
    box = page.locator(".class-grid td.id").first.bounding_box()
    assert 0 < box["x"] + box["width"] <= PHONE["width"]
    assert sideways_overflow(page) == 0


def test_the_keyboard_alone_sorts_and_opens(page):
    def tab_to(text):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.textContent").startswith(text):
                assert (
                    page.evaluate("getComputedStyle(document.activeElement).outlineWidth") == "2px"
                )
                return
        pytest.fail(f"Tab never reaches {text}")

    tab_to("Id")
    page.keyboard.press("Enter")
    page.keyboard.press("Space")
    assert first_names(page)[:2] == ["李未解", "Ed"]
    tab_to("93% alike")
    page.keyboard.press("Enter")
    assert page.locator(".pair mark:visible").count() == 4


def test_a_cell_links_to_its_place_on_the_students_page(page):
    link = page.locator("td[data-state=TLE] a").get_attribute("href")
    assert link == "students/40102%20%231.html#exercise-second"


def test_a_judge_error_is_in_neither_the_distribution_nor_the_pass_rates(page):
    assert "3 graded students" in page.locator(".histogram").inner_text()
    assert page.locator(".rates").first.locator(".number").all_inner_texts() == ["2 / 2", "1 / 2"]


def test_bugs_changes_and_files_set_aside_are_listed(page):
    assert page.locator(".bug .people").inner_text() == "Bo Wrong"
    assert page.locator(".bug svg.board").is_visible()
    changes = page.locator("#changes td.number").all_inner_texts()
    assert changes == ["140", "200", "+60", "100", "no grade", ""]
    assert "40101/notes.txt" in page.locator("#set-aside").text_content()


@pytest.mark.parametrize(
    ("level", "warning"),
    [
        ("namespaces", ""),
        ("landlock", ""),
        ("seccomp", "Weak isolation."),
        ("none", "No isolation."),
    ],
)
def test_the_weakest_isolation_is_named(show, level, warning):
    students = (student(1, "A", result()), student(2, "B", result(isolation=Isolation(level))))
    page = show(class_page(replace(large_class(0), students=students)))
    assert f"Isolation: {level}" in page.locator(".masthead").inner_text()
    assert "".join(page.locator("p.notice strong").all_inner_texts()) == warning


@pytest.mark.exhaustive
def test_three_thousand_students_are_all_sorted_searched_and_printed(show):
    page = show(class_page(large_class(3000)))
    count = "[...document.querySelectorAll('tbody tr')].filter(r => r.matches('.class-grid *') "
    count += "&& getComputedStyle(r).display != 'none').length"
    assert page.evaluate(count) == 100
    for _ in range(2):
        page.locator("thead button", has_text="Student").click()
    assert page.locator(".class-grid tbody th").first.inner_text() == "Student 2999"
    page.locator(".show-more").click()
    assert page.evaluate(count) == 400
    page.locator("input").fill("50007")
    assert page.evaluate(count) == 1
    page.locator("input").fill("")
    page.emulate_media(media="print")
    assert page.evaluate(count) == 3000


def test_without_scripts_everyone_is_listed(browser):
    context = browser.new_context(java_script_enabled=False)
    page = context.new_page()
    page.set_content(class_page(large_class(120)))
    assert len(first_names(page)) == 120
    assert page.locator(".controls").is_hidden()
    context.close()


def test_a_class_with_nobody_in_it_has_a_page(show):
    page = show(class_page(ClassResult(title="Empty", exercises=(), students=())))
    assert page.locator("output").inner_text() == "0 of 0"
