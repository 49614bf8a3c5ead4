#pragma once

#include <QUndoCommand>

#include <functional>
#include <utility>

namespace quotalab {

/// Successive changes of one value within one gesture, such as a drag, are one undo step.
enum class Gesture { None };

/// The one undo command: it swaps a value with the one that it holds.
template <typename T>
class SwapValue final : public QUndoCommand {
public:
    SwapValue(const QString& text, T& target, T value, Gesture gesture, std::function<void()> swapped)
        : QUndoCommand(text), m_target(target), m_other(std::move(value)), m_gesture(gesture),
          m_swapped(std::move(swapped)) {}

    void redo() override {
        std::swap(m_target, m_other);
        m_swapped();
    }

    void undo() override { redo(); }

    int id() const override { return m_gesture == Gesture::None ? -1 : static_cast<int>(m_gesture); }

    bool mergeWith(const QUndoCommand* later) override {
        const auto* swap = dynamic_cast<const SwapValue*>(later);
        if (!swap || &swap->m_target != &m_target) {
            return false;
        }
        setObsolete(m_other == m_target);
        return true;
    }

private:
    T& m_target;
    T m_other;
    Gesture m_gesture;
    std::function<void()> m_swapped;
};

} // namespace quotalab
