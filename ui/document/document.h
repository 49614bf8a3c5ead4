#pragma once

#include "core/scenario/scenario.h"
#include "core/validation/validate.h"
#include "ui/document/cycle_clock.h"
#include "ui/document/design.h"
#include "ui/document/swap_value.h"

#include <QObject>
#include <QUndoStack>

#include <memory>
#include <optional>
#include <type_traits>

namespace quotalab {

/// Origin says where an opened scenario came from.
struct Origin {
    enum class Kind {
        Blank,
        Example,
        ScenarioFile,
        Import,    ///< Counts as unsaved work.
        Template,  ///< Likewise.
        Recovered, ///< Likewise.
    };

    Kind kind = Kind::Blank;
    QString fileName{}; ///< Of a scenario file, also one whose unsaved changes were recovered.
};

/// Document holds the open scenario. Every change to it goes through the undo stack.
class Document : public QObject {
    Q_OBJECT
public:
    Document();

    const Scenario& scenario() const { return m_scenario; }
    /// Never null, and never altered: a model may keep the last one to compare with the next.
    const std::shared_ptr<const Design>& design() const { return m_design; }
    /// It is worked out when it is first asked for after a change.
    const CycleClock& clock() const;
    /// All that is wrong with the scenario and its config.
    const Diagnoses& diagnoses() const { return m_diagnoses; }
    const PoolFacts& poolFacts() const { return m_poolFacts; }
    /// Whether the scenario, its config aside, has passed checkScenario().
    bool isPoolSound() const { return !hasErrors(m_scenarioProblems); }

    const Origin& origin() const { return m_origin; }
    bool isModified() const { return !m_undoStack.isClean(); }
    QUndoStack& undoStack() { return m_undoStack; }

    /// Starts afresh, with nothing to undo.
    void reset(Scenario scenario, Origin origin);
    /// On success the file becomes the document's own.
    Problems saveAs(const QString& fileName);

    /// Sets one part, such as `&Scenario::config`, as an undo step that holds that part alone. `text` names the step.
    /// An equal value makes no step. To set several parts at once, wrap the calls in a macro of the undo stack.
    template <typename T>
    void change(T Scenario::* part, std::type_identity_t<T> value, const QString& text,
                Gesture gesture = Gesture::None) {
        swapIn(m_scenario.*part, std::move(value), text, gesture);
    }
    void changeAll(Scenario scenario, const QString& text);
    /// For a change that may add, move or remove groups. A plain load follows the tree in the same step.
    void changeGroups(Config config, const QString& text, Gesture gesture = Gesture::None);
    void changeGroups(Scenario scenario, const QString& text, Gesture gesture = Gesture::None);

    /// Take one when a drag or a spell of typing begins, and pass it to each change().
    Gesture newGesture() { return static_cast<Gesture>(++m_gestures); }

signals:
    /// Another scenario was opened. changed() follows.
    void replaced();
    /// design() and diagnoses() are already up to date.
    void changed();
    /// origin() or isModified() changed.
    void fileStateChanged();

private:
    template <typename T>
    void swapIn(T& target, T value, const QString& text, Gesture gesture) {
        if (target != value) {
            m_undoStack.push(new SwapValue<T>(text, target, std::move(value), gesture, [this] {
                derive<T>();
                emit changed();
            }));
        }
    }

    /// Works out again what depends on a part of this type, so that a config edit never walks a large pool.
    template <typename Part>
    void derive() {
        m_clock.reset();
        if constexpr (std::is_same_v<Part, Config> || std::is_same_v<Part, Scenario>) {
            readConfig();
        }
        if constexpr (!std::is_same_v<Part, Config>) {
            checkRest();
        }
        diagnose();
    }

    void readConfig();
    void checkRest();
    void diagnose();

    Scenario m_scenario;
    Origin m_origin;
    std::shared_ptr<const Design> m_design;
    mutable std::optional<CycleClock> m_clock;
    Problems m_scenarioProblems;
    PoolFacts m_poolFacts;
    Diagnoses m_diagnoses;
    QUndoStack m_undoStack;
    int m_gestures = 0;
};

} // namespace quotalab
