#include "ui/lessons/lesson_session.h"

#include "core/lessons/lesson_file.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <QScopedValueRollback>

#include <array>

namespace quotalab {
namespace {

struct PlayedStep {
    Outcome<StepOutcome> written;
    Outcome<StepOutcome> now;
    ScenarioChanges edits;
};

} // namespace

LessonSession::LessonSession(Workspace& workspace) : m_workspace(workspace) {
    workspace.watch(m_jobs);
    connect(&workspace.document(), &Document::replaced, this, &LessonSession::end);
    connect(&workspace.document(), &Document::changed, this, &LessonSession::followDocument);
    connect(&workspace, &Workspace::viewRequested, this, &LessonSession::uncover);
}

void LessonSession::start(Lesson lesson) {
    m_workspace.document().reset(lesson.steps.front().before, {Origin::Kind::Example});
    const std::optional<Lesson> next = lesson.next.empty() ? std::nullopt : loadLesson(lesson.next).value;
    m_nextTitle = next ? toQString(next->title) : QString();
    m_solved.clear();
    m_lesson = std::move(lesson);
    showStep(0);
}

void LessonSession::end() {
    if (!m_lesson) {
        return;
    }
    m_jobs.drop();
    m_lesson.reset();
    m_state = {};
    m_workspace.selection().setEvidence({});
    emit changed();
}

ViewId LessonSession::view() const {
    using enum ViewId;
    // They are in the order of LessonView.
    constexpr std::array views{Timeline, Fairness,  PoolSize, Priorities, Waiting, Slots, Comparison, Accountant, Speed,
                               Losses,   Hierarchy, Pool,     Workload,   Config,  Why,   Findings,   Promises};
    static_assert(views.size() == static_cast<std::size_t>(LessonView::Promises) + 1);
    return views.at(static_cast<std::size_t>(step().view));
}

bool LessonSession::isExercise() const {
    return !step().goal.empty() || (!step().hasChange() && written().value && !written().value->isKeptBefore);
}

bool LessonSession::canReveal() const {
    if (isAtRecap()) {
        return false;
    }
    if (isExercise()) {
        return step().hasChange() && m_workspace.document().scenario() != step().after;
    }
    return !isAnswered() && (!step().answer.empty() || isVeiled());
}

void LessonSession::advance() {
    if (!m_lesson) {
        return;
    }
    if (isAtRecap()) {
        requestNextLesson();
    } else if (canHint()) {
        showHint();
    } else if (canReveal() && !isAnswered() && !isGoalMet()) {
        reveal();
    } else {
        skip();
    }
}

void LessonSession::goBack() {
    if (isAtRecap()) {
        m_state.isAtRecap = false;
        emit changed();
    } else if (m_lesson) {
        showStep(isAnswered() || m_index == 0 ? m_index : m_index - 1);
    }
}

void LessonSession::skip() {
    if (m_index + 1 < m_lesson->steps.size()) {
        showStep(m_index + 1);
    } else {
        m_state.isAtRecap = true;
        emit changed();
    }
}

void LessonSession::showHint() {
    m_state.isHintShown = true;
    emit changed();
}

void LessonSession::reveal() {
    const auto& shown = m_workspace.simulator().latest().scenario;
    if (step().hasChange() && shown && *shown == step().before) {
        m_workspace.comparer().pin();
    }
    m_state.isAnswered = m_state.isUncovered = true;
    setScenario(step().after);
    emit changed();
}

void LessonSession::uncover() {
    if (!m_isSettingUp && (isVeiled() || isAtRecap())) {
        m_state.isUncovered = true;
        m_state.isAtRecap = false;
        emit changed();
    }
}

void LessonSession::requestNextLesson() {
    if (!m_nextTitle.isEmpty()) {
        emit lessonRequested(m_lesson->next);
    }
}

void LessonSession::setScenario(const Scenario& scenario) {
    // It is an undo step, so that no edit by hand is lost. The lesson's own changes are not worth saving.
    m_workspace.document().changeAll(scenario, tr("step of the lesson"));
    m_workspace.document().undoStack().setClean();
    followDocument();
}

void LessonSession::showStep(std::size_t index) {
    const QScopedValueRollback settingUp(m_isSettingUp, true);
    m_index = index;
    m_state = {};
    m_workspace.simulator().closeCell();
    setScenario(step().before);
    m_workspace.comparer().unpin();
    m_workspace.selection().clear();
    m_workspace.selection().select(step().group.empty() ? Selection::Names() : Selection::Names{step().group});
    m_workspace.setCycle(step().cycle);
    emit changed();
    emit m_workspace.viewRequested(view());
}

void LessonSession::followDocument() {
    if (!m_lesson) {
        return;
    }
    const Scenario& scenario = m_workspace.document().scenario();
    if (written().value && scenario == step().after) {
        m_jobs.drop();
        adopt(written(), changesBetween(step().before, scenario));
        return;
    }
    m_jobs.start(
        [played = step(), scenario, known = written()](const Progress& progress) {
            Outcome<StepOutcome> own = known.value ? known : playStep(played, played.after, progress);
            Outcome<StepOutcome> edited = scenario == played.after ? own : playStep(played, scenario, progress);
            return PlayedStep{std::move(own), std::move(edited), changesBetween(played.before, scenario)};
        },
        [this](PlayedStep played) {
            m_state.written = std::move(played.written);
            if (const auto& outcome = written().value; outcome && runs().empty()) {
                m_state.runs = {{std::make_shared<const Scenario>(step().before), outcome->resultBefore},
                                {std::make_shared<const Scenario>(step().after), outcome->resultAfter}};
            }
            adopt(std::move(played.now), std::move(played.edits));
        });
}

void LessonSession::adopt(Outcome<StepOutcome> now, ScenarioChanges edits) {
    m_state.now = std::move(now);
    m_state.edits = std::move(edits);
    const std::optional<StepOutcome>& outcome = m_state.now.value;
    const Scenario& scenario = m_workspace.document().scenario();
    if (isGoalMet() && !isAnswered()) {
        m_solved.insert(m_index);
    } else if (!isExercise() && step().hasChange()) {
        m_state.isAnswered = scenario == step().after || (scenario != step().before && outcome && outcome->isKept());
    }
    // Nobody can work toward a goal behind a veil.
    m_state.isUncovered = m_state.isUncovered || isAnswered() || isExercise();
    if (outcome && outcome->mark) {
        m_workspace.selection().setEvidence(Evidence{.cycles = outcome->mark->cycles});
    }
    emit changed();
}

} // namespace quotalab
