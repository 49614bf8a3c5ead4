#pragma once

#include "core/base/files.h"
#include "tests/ui/desk.h"
#include "ui/lessons/slide.h"
#include "ui/lessons/text_sheet.h"

namespace quotalab::test {

/// LessonDesk is the window, with the means to read a lesson's strip and its slide.
struct LessonDesk : Desk {
    /// Opens a lesson of these steps, in which group a has a quota of 3 in a pool of 10.
    void openSteps(const std::string& steps) {
        writeFile(path("mine.lesson.json"),
                  "\xEF\xBB\xBF"
                  R"({"format": "quotalab-lesson", "version": 1, "title": "<b>Mine", "scenario": {"cycles": 5,
                  "config": ["GROUP_NAMES = a", "GROUP_QUOTA_a = 3"], "machines": [{"name": "node", "count": 10}],
                  "jobs": [{"user": "u", "group": "a", "count": 99, "runtime": 60}]}, "steps": [)" +
                      steps + "]}");
        willChoose("mine.lesson.json");
        press("Open");
        QTRY_VERIFY(reads("step 1 of"));
        activate();
    }

    /// It is null unless one is on screen.
    Slide* slide() {
        const auto all = window.findChildren<Slide*>();
        return !all.isEmpty() && all.back()->isVisible() ? all.back() : nullptr;
    }

    QWidget* front() { return slide() ? static_cast<QWidget*>(slide()) : &window; }

    /// Whether the slide or, without one, the window shows this text.
    bool reads(const QString& text) {
        const auto sheets = front()->findChildren<TextSheet*>();
        const auto labels = front()->findChildren<QLabel*>();
        const auto inSheet = [&](TextSheet* sheet) {
            return sheet->isVisible() && sheet->toPlainText().contains(text);
        };
        const auto inLabel = [&](QLabel* label) { return label->isVisible() && label->text().contains(text); };
        return std::ranges::any_of(sheets, inSheet) || std::ranges::any_of(labels, inLabel);
    }

    /// Returns the view of this type that is on screen there, or null.
    template <typename View>
    View* seen() {
        const auto all = front()->findChildren<View*>();
        const auto found = std::ranges::find_if(all, &QWidget::isVisible);
        return found == all.end() ? nullptr : *found;
    }

    void present() {
        key("F11");
        QVERIFY(slide() && QTest::qWaitForWindowActive(slide()));
    }

    void keyOnSlide(const QString& keys) {
        QTest::keySequence(slide()->windowHandle(), QKeySequence(keys));
        QCoreApplication::processEvents();
    }
};

} // namespace quotalab::test
