#include "ui/window/run_length_field.h"

#include "core/scenario/limits.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/forms/notation.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace quotalab {
namespace {

/// Returns the fewest cycles that last as long as the text says. A bare number could mean anything, so it is none.
std::optional<std::int64_t> cyclesIn(const QString& text, const CycleClock& clock) {
    static const QRegularExpression form(R"(^\s*([\d.,]+)\s*(?:(cycles?)|(w|weeks?)|[a-z]+)\s*$)",
                                         QRegularExpression::CaseInsensitiveOption);
    const auto parts = form.match(text);
    if (!parts.hasMatch()) {
        return {};
    }
    if (parts.hasCaptured(2)) {
        const auto [cycles, fault] = notation::whole().read(parts.captured(1));
        return fault.isEmpty() ? std::optional(cycles) : std::nullopt;
    }
    const bool isWeeks = parts.hasCaptured(3);
    const auto typed = notation::duration().read(isWeeks ? parts.captured(1) + " d" : text);
    if (!typed.fault.isEmpty()) {
        return {};
    }
    const Seconds length = typed.value * (isWeeks ? 7 : 1);
    const auto counts = std::views::iota(0, static_cast<int>(limits::cycles) + 1);
    return std::ranges::partition_point(counts, [&](int cycles) { return clock.timeOf(cycles) < length; }) -
           counts.begin();
}

QString runLengthText(Seconds length) {
    constexpr Seconds hour = 3600;
    constexpr Seconds day = 24 * hour;
    if (length >= 3 * day || (length >= day && std::fmod(length, day / 2) == 0)) {
        return countText(length / day, "day");
    }
    if (length >= 3 * hour || (length >= hour && std::fmod(length, hour / 2) == 0)) {
        return countText(length / hour, "hour");
    }
    return length >= 60 ? countText(length / 60, "minute") : countText(length, "second");
}

} // namespace

RunLengthField::RunLengthField(Workspace& workspace) : m_workspace(workspace) {
    setAccessibleName(tr("Run length"));
    setAcceptDrops(false);
    setFixedWidth(fontMetrics().horizontalAdvance("100,000 cycles") + 6);
    connect(this, &QLineEdit::editingFinished, this, &RunLengthField::confirm);
    connect(&workspace.document(), &Document::changed, this, &RunLengthField::showLength);
    showLength();
}

void RunLengthField::confirm() {
    if (!isModified()) {
        return;
    }
    Document& document = m_workspace.document();
    const auto cycles = cyclesIn(text(), document.clock());
    setModified(false);
    if (!cycles) {
        emit m_workspace.refused(tr("Type a length such as 2 days, 12 h or 500 cycles."));
    } else if (*cycles < 1 || *cycles > limits::cycles) {
        emit m_workspace.refused(tr("A run has from 1 to %1.").arg(countText(limits::cycles, "cycle")));
    } else {
        document.change(&Scenario::cycles, *cycles, tr("length of the run"));
    }
    showLength();
}

void RunLengthField::showLength() {
    const Document& document = m_workspace.document();
    const std::int64_t cycles = document.scenario().cycles;
    setText(runLengthText(document.clock().timeOf(cycles)));
    setToolTip(tr("That is %1 of the negotiator. Type a length such as 2 days, 12 h or 500 cycles.")
                   .arg(countText(static_cast<double>(cycles), "cycle")));
}

} // namespace quotalab
